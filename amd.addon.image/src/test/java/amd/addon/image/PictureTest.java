package amd.addon.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PictureTest {
  @Property
  void eachPixelIsTheMeanOfWhatItCoversHoweverTheBytesArrive(
      @ForAll @IntRange(min = 1, max = 9) int fromWidth,
      @ForAll @IntRange(min = 1, max = 9) int fromHeight,
      @ForAll @IntRange(min = 1, max = 6) int side,
      @ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = new byte[fromWidth * fromHeight];
    random.nextBytes(bytes);
    int cut = random.nextInt(bytes.length);
    Shrinker shrinker = new Shrinker(fromWidth, fromHeight, side, side);
    shrinker.add(ByteBuffer.wrap(bytes, 0, cut));
    shrinker.add(ByteBuffer.wrap(bytes, cut, bytes.length - cut));

    // On a grid that both sizes divide, it is a plain mean.
    double[] means = new double[side * side];
    for (int y = 0; y < fromHeight * side; y++) {
      for (int x = 0; x < fromWidth * side; x++) {
        means[y / fromHeight * side + x / fromWidth] +=
            (bytes[y / side * fromWidth + x / side] & 0xff) / (double) bytes.length;
      }
    }
    byte[] pixels = shrinker.finish();
    for (int i = 0; i < means.length; i++) {
      assertThat((double) (pixels[i] & 0xff)).isCloseTo(means[i], within(0.501));
    }
  }

  @Test
  void aGreyPngKeepsItsBytesAndAnIconIsNoInput(@TempDir Path folder) throws IOException {
    BufferedImage grey = new BufferedImage(2, 2, BufferedImage.TYPE_BYTE_GRAY);
    grey.getRaster().setPixels(0, 0, 2, 2, new int[] {0, 50, 100, 255});
    Path picture = folder.resolve("a.png");
    Path icon = folder.resolve("icon.png");
    ImageIO.write(grey, "png", picture.toFile());
    ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_INT_ARGB), "png", icon.toFile());

    assertThat(ReadyPictures.decode(picture).square(2)).containsExactly(0, 50, 100, -1);
    assertThat(new ReadyPictures().read(picture)).isPresent();
    assertThat(new ReadyPictures().read(icon)).isEmpty();
    Files.write(picture, Arrays.copyOf(Files.readAllBytes(picture), 45));
    assertThatThrownBy(() -> ReadyPictures.decode(picture)).hasMessageContaining("cut off");
  }
}
