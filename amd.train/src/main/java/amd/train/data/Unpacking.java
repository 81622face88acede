package amd.train.data;

import amd.api.internal.Packed;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import org.tukaani.xz.XZInputStream;

/** Opens the content of a table's file, or of a compressed archive. */
final class Unpacking {
  private static final int BUFFER_BYTES = 1 << 16;

  private Unpacking() {}

  static InputStream open(Path file) throws IOException {
    InputStream in = new BufferedInputStream(Packed.open(file), BUFFER_BYTES);
    try {
      return file.toString().toLowerCase(Locale.ROOT).endsWith(".xz") ? new XZInputStream(in) : in;
    } catch (IOException e) {
      in.close();
      throw new IOException("it is not a whole xz file", e);
    }
  }
}
