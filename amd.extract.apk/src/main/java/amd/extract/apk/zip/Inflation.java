package amd.extract.apk.zip;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Inflates the entries of one archive. It counts real bytes, and gives none past the size that an
 * entry claims.
 */
final class Inflation implements Closeable {
  private static final int CHUNK_BYTES = 1 << 16;

  /** Deflate's Huffman tables come before its first byte of data, and take about this much. */
  private static final int TABLE_BYTES = 512;

  private final FileBytes file;
  private final Inflater inflater = new Inflater(true);
  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private long position;
  private long left;

  Inflation(FileBytes file) {
    this.file = file;
  }

  /** Inflates so many of an entry's bytes through a buffer, which keeps them all if it has room. */
  void run(Entry entry, long start, long length, byte[] buffer, OutputStream out)
      throws IOException, DataFormatException {
    inflater.reset();
    position = start;
    left = Math.min(entry.compressedSize(), file.size() - start);
    chunk = ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, length + TABLE_BYTES));
    for (long done = 0; done < length; ) {
      int at = (int) (done % buffer.length);
      int inflated = next(entry, buffer, at, (int) Math.min(buffer.length - at, length - done));
      if (inflated == 0) {
        throw new DataFormatException(
            "its data ends after " + done + " of " + entry.size() + " bytes");
      }
      out.write(buffer, at, inflated);
      done += inflated;
    }
    if (length == entry.size() && next(entry, new byte[1], 0, 1) > 0) {
      throw new DataFormatException(
          "it holds more than the " + length + " bytes that the ZIP directory says");
    }
  }

  /** Returns how many bytes it gave, which is none only at the end. */
  private int next(Entry entry, byte[] buffer, int at, int length)
      throws IOException, DataFormatException {
    while (true) {
      int inflated = inflater.inflate(buffer, at, length);
      if (inflated > 0 || left <= 0 || inflater.finished() || !inflater.needsInput()) {
        return inflated;
      }
      // Empty blocks give nothing, and all entries could claim one long run of them.
      if (inflater.getBytesRead() > 2 * inflater.getBytesWritten() + CHUNK_BYTES) {
        throw new DataFormatException("it is padded with empty blocks");
      }
      int size = (int) Math.min(chunk.capacity(), left);
      file.fill(chunk.clear().limit(size), position, entry.name());
      inflater.setInput(chunk.array(), 0, size);
      position += size;
      left -= size;
    }
  }

  @Override
  public void close() {
    inflater.end();
  }
}
