package amd.train.data;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.tukaani.xz.XZInputStream;

/** Opens the content of a table's file, or of a compressed archive. */
final class Unpacking {
  private static final int BUFFER_BYTES = 1 << 16;

  private Unpacking() {}

  static InputStream open(Path file) throws IOException {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".zip")) {
      return openOnlyEntry(file);
    }
    InputStream in = Files.newInputStream(file);
    try {
      if (name.endsWith(".xz")) {
        return new XZInputStream(new BufferedInputStream(in, BUFFER_BYTES));
      }
      return name.endsWith(".gz") ? new GZIPInputStream(in, BUFFER_BYTES) : in;
    } catch (IOException e) {
      in.close();
      throw new IOException(
          "it is not a whole " + (name.endsWith(".xz") ? "xz" : "gzip") + " file", e);
    }
  }

  private static InputStream openOnlyEntry(Path file) throws IOException {
    ZipFile zip = new ZipFile(file.toFile());
    List<? extends ZipEntry> files =
        zip.stream()
            .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
            .toList();
    if (files.size() != 1) {
      zip.close();
      throw new IOException(
          "the archive holds " + files.size() + " files, and a table must be alone in it");
    }
    return new BufferedInputStream(zip.getInputStream(files.get(0)), BUFFER_BYTES) {
      @Override
      public void close() throws IOException {
        zip.close();
      }
    };
  }
}
