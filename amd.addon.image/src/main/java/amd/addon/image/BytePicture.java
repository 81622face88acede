package amd.addon.image;

import amd.api.sample.Divisible;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file's bytes as grey pixels, {@value #SIDE} to a row, shrunk to at most as many rows. */
public final class BytePicture implements Divisible<BytePicture> {
  static final int SIDE = 256;

  /** An explanation weighs so many equal stretches of the file. */
  private static final int BANDS = 8;

  private final Subject subject;
  private final int width;
  private final byte[] pixels;

  private BytePicture(Subject subject, int width, byte[] pixels) {
    this.subject = subject;
    this.width = width;
    this.pixels = pixels;
  }

  /** Hands over all pixels, row by row. */
  interface Source {
    void copyTo(Consumer<ByteBuffer> sink) throws IOException;
  }

  static BytePicture ofBytes(Subject subject, long bytes, Source source) throws IOException {
    return of(subject, SIDE, (bytes + SIDE - 1) / SIDE, source);
  }

  static BytePicture of(Subject subject, int width, long height, Source source) throws IOException {
    int kept = Math.min(SIDE, width);
    Shrinker shrinker = new Shrinker(width, height, kept, (int) Math.min(SIDE, height));
    source.copyTo(shrinker::add);
    return new BytePicture(subject, kept, shrinker.finish());
  }

  Subject subject() {
    return subject;
  }

  int width() {
    return width;
  }

  /** Its pixels as a square. */
  byte[] square(int side) {
    Shrinker shrinker = new Shrinker(width, pixels.length / width, side, side);
    shrinker.add(ByteBuffer.wrap(pixels));
    return shrinker.finish();
  }

  @Override
  public List<String> parts() {
    return IntStream.range(0, BANDS)
        .mapToObj(
            band ->
                "region:" + 100 * band / BANDS + "-" + 100 * (band + 1) / BANDS + "% of its bytes")
        .toList();
  }

  /** A stretch that is taken out is black, as padding is. */
  @Override
  public BytePicture keeping(BitSet kept) {
    byte[] rest = pixels.clone();
    for (int band = kept.nextClearBit(0); band < BANDS; band = kept.nextClearBit(band + 1)) {
      Arrays.fill(rest, rest.length * band / BANDS, rest.length * (band + 1) / BANDS, (byte) 0);
    }
    return new BytePicture(subject, width, rest);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BytePicture picture
        && subject == picture.subject
        && width == picture.width
        && Arrays.equals(pixels, picture.pixels);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(pixels);
  }
}
