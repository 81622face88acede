package amd.extract.apk.packaging;

import amd.extract.apk.zip.FileBytes;
import java.io.IOException;

/** Gives the bytes of a file within another, which the allowance then holds. */
interface Unpacking {
  FileBytes bytes() throws IOException;
}
