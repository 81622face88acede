package amd.addon.image;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Resizes a stream of pixels by area: each new one is the mean of all that it covers, in their
 * shares. It holds only the result, however long the stream is.
 */
final class Shrinker {
  private final int fromWidth;
  private final long fromHeight;
  private final int width;
  private final int height;

  /** Rows of the new height, and still of the old width. */
  private final float[][] sums;

  private final byte[] row;
  private int filled;
  private long rows;

  Shrinker(int fromWidth, long fromHeight, int width, int height) {
    this.fromWidth = fromWidth;
    this.fromHeight = fromHeight;
    this.width = width;
    this.height = height;
    sums = new float[height][fromWidth];
    row = new byte[fromWidth];
  }

  void add(ByteBuffer pixels) {
    while (pixels.hasRemaining() && rows < fromHeight) {
      int length = Math.min(pixels.remaining(), fromWidth - filled);
      pixels.get(row, filled, length);
      filled += length;
      if (filled == fromWidth) {
        endRow();
      }
    }
  }

  /** In units of which an old row is {@code height} long, and a new one {@code fromHeight}. */
  private void endRow() {
    for (long to = rows * height / fromHeight; to * fromHeight < (rows + 1) * height; to++) {
      float share = overlap(rows, height, to, fromHeight);
      float[] sum = sums[(int) to];
      for (int x = 0; x < fromWidth; x++) {
        sum[x] += share * (row[x] & 0xff);
      }
    }
    rows++;
    filled = 0;
  }

  private static float overlap(long from, long fromLength, long to, long toLength) {
    long start = Math.max(from * fromLength, to * toLength);
    return (float) (Math.min((from + 1) * fromLength, (to + 1) * toLength) - start) / toLength;
  }

  /** The new pixels. What the stream left out is black. */
  byte[] finish() {
    if (filled > 0) {
      Arrays.fill(row, filled, fromWidth, (byte) 0);
      endRow();
    }
    byte[] pixels = new byte[width * height];
    float[] column = new float[height];
    for (int x = 0; x < width; x++) {
      Arrays.fill(column, 0);
      for (int from = x * fromWidth / width; from * width < (x + 1) * fromWidth; from++) {
        float share = overlap(from, width, x, fromWidth);
        for (int y = 0; y < height; y++) {
          column[y] += share * sums[y][from];
        }
      }
      for (int y = 0; y < height; y++) {
        pixels[y * width + x] = (byte) Math.min(0xff, Math.round(column[y]));
      }
    }
    return pixels;
  }
}
