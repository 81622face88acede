package amd.extract.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.internal.Packed;
import amd.api.internal.SystemCalls;
import amd.extract.trace.capture.CaptureCursor;
import amd.extract.trace.sandbox.ReportCursor;
import amd.extract.trace.strace.StraceCursor;
import amd.extract.trace.timeline.Cursor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * A recording's bytes, unpacked if they are gzipped, and the format that their start shows.
 *
 * @param firstWord the first four bytes, as a big-endian number
 */
record Opened(InputStream in, Format format, int firstWord) implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int HEAD_BYTES = 16;
  private static final int GZIP_MAGIC = 0x1f8b;

  /** An object, perhaps after a byte order mark. */
  private static final Pattern JSON_START = Pattern.compile("\\uFEFF?\\s*\\{\\s*(\"|}|$)");

  /** In the order in which they may set the borders of the steps. */
  enum Format {
    /** Whatever is none of the others. Its reader names the first line that is not strace's. */
    STRACE,
    CAPTURE,
    REPORT
  }

  static Opened of(Path file) throws IOException {
    // Opening a named pipe could block for ever, and stages may read a trace more than once.
    if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
      throw new IOException("it is not a regular file; amd watch follows a stream");
    }
    InputStream in = Packed.open(file);
    try {
      return of(in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  static Opened of(InputStream raw) throws IOException {
    InputStream in = new BufferedInputStream(raw, BUFFER_BYTES);
    byte[] head = head(in);
    if (firstWord(head) >>> Short.SIZE == GZIP_MAGIC) {
      in = new GZIPInputStream(new MoreToCome(in), BUFFER_BYTES);
      head = in.readNBytes(HEAD_BYTES);
      // No buffer, which would wait to fill itself while a live recording's lines lie in it.
      in = new SequenceInputStream(new ByteArrayInputStream(head), in);
    }
    int firstWord = firstWord(head);
    if (CaptureCursor.hasMagic(firstWord)) {
      return new Opened(in, Format.CAPTURE, firstWord);
    }
    boolean json = JSON_START.matcher(new String(head, UTF_8)).lookingAt();
    return new Opened(in, json ? Format.REPORT : Format.STRACE, firstWord);
  }

  private static byte[] head(InputStream in) throws IOException {
    in.mark(HEAD_BYTES);
    byte[] head = in.readNBytes(HEAD_BYTES);
    in.reset();
    return head;
  }

  private static int firstWord(byte[] head) {
    return ByteBuffer.wrap(Arrays.copyOf(head, Integer.BYTES)).getInt();
  }

  /** Java looks for a further gzip member only in a stream that claims to have bytes at hand. */
  private static final class MoreToCome extends FilterInputStream {
    MoreToCome(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1;
    }
  }

  Cursor cursor(SystemCalls calls) throws IOException {
    return switch (format) {
      case STRACE -> new StraceCursor(in, calls);
      case CAPTURE -> new CaptureCursor(in, firstWord);
      case REPORT -> new ReportCursor(in);
    };
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
