package amd.api.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Opens a file of text or records as users keep it: plain, gzipped, or alone in a ZIP archive. */
public final class Packed {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};
  private static final byte[] ZIP = {'P', 'K', 3, 4};

  private Packed() {}

  /**
   * Its content, by what it starts with. An interrupt ends the reading, since a packed file may be
   * endless.
   */
  public static InputStream open(Path file) throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(file));
    try {
      in.mark(ZIP.length);
      byte[] head = in.readNBytes(ZIP.length);
      in.reset();
      if (Arrays.equals(head, ZIP)) {
        in.close();
        return onlyEntry(file);
      }
      return new Content(
          Arrays.equals(Arrays.copyOf(head, GZIP.length), GZIP) ? gunzipped(in) : in, in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private static InputStream gunzipped(InputStream in) throws IOException {
    try {
      return new GZIPInputStream(in, BUFFER_BYTES);
    } catch (IOException e) {
      throw new IOException("it is not a whole gzip file", e);
    }
  }

  /** The entry's name does not matter, and Latin-1 takes any. */
  private static InputStream onlyEntry(Path file) throws IOException {
    ZipFile zip = new ZipFile(file.toFile(), ISO_8859_1);
    try {
      List<? extends ZipEntry> files =
          zip.stream()
              .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
              .toList();
      if (files.size() != 1) {
        throw new IOException(
            "the archive holds "
                + files.size()
                + " files, and this kind of file must be alone in it");
      }
      return new Content(
          new Verified(zip.getInputStream(files.get(0)), files.get(0).getCrc()), zip);
    } catch (IOException | IllegalArgumentException e) {
      zip.close();
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Java checks a gzip file's sum, and not that of an entry in a {@code ZipFile}. */
  private static final class Verified extends CheckedInputStream {
    private final long expected;

    Verified(InputStream in, long expected) {
      super(in, new CRC32());
      this.expected = expected;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = super.read(bytes, offset, length);
      if (read < 0 && getChecksum().getValue() != expected) {
        throw new IOException("the archive is damaged: its checksum does not match");
      }
      return read;
    }
  }

  private static final class Content extends FilterInputStream {
    private final Closeable source;

    Content(InputStream in, Closeable source) {
      super(in);
      this.source = source;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("the reading was interrupted");
      }
      return in.read(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      try (source) {
        in.close();
      }
    }
  }
}
