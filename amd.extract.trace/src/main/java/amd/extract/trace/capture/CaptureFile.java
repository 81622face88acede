package amd.extract.trace.capture;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The packets of a capture. One that the file ends in is left out, as when tcpdump is killed. */
abstract class CaptureFile {
  /** Wireshark's own limit on a block. A greater length means damage. */
  private static final int MAX_RECORD_BYTES = 1 << 27;

  /** Enough for any headers and the start of a payload. The rest of a record is skipped. */
  private static final int KEPT_BYTES = 1 << 11;

  private final InputStream in;
  private long offset;
  ByteOrder order = ByteOrder.BIG_ENDIAN;

  CaptureFile(InputStream in) {
    this.in = in;
  }

  /** The next packet, or an {@link EOFException} if there is none. */
  abstract Packet read() throws IOException;

  /** Reads a stretch of the file, and keeps its start. */
  final ByteBuffer take(long length) throws IOException {
    if (length < 0 || length > MAX_RECORD_BYTES) {
      throw damaged("a record claims a length of " + length);
    }
    int kept = (int) Math.min(length, KEPT_BYTES);
    byte[] bytes = in.readNBytes(kept);
    // Skipping a file can go past its end, so the last byte is read.
    in.skipNBytes(Math.max(0, length - kept - 1));
    if (bytes.length < kept || (length > kept && in.read() < 0)) {
      throw new Ended();
    }
    offset += length;
    return ByteBuffer.wrap(bytes).order(order);
  }

  final IOException damaged(String cause) {
    return new IOException("the capture is damaged near byte " + offset + ": " + cause);
  }

  static long unsigned(ByteBuffer bytes, int index) {
    return Integer.toUnsignedLong(bytes.getInt(index));
  }

  /** The capture has no further whole record. A cut-off gzip stream is another matter. */
  static final class Ended extends EOFException {}
}
