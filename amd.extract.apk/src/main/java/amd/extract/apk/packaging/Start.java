package amd.extract.apk.packaging;

import java.io.IOException;

/** Reads a file or an entry from its start. */
interface Start {
  /** This many bytes, or all that it has. */
  byte[] head(int bytes) throws IOException;
}
