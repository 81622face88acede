package amd.addon.image;

import amd.addon.pe.ForeignFiles;
import amd.api.sample.Extractor;
import amd.api.sample.Foreign;
import amd.api.sample.InputReader;
import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.osgi.service.component.annotations.Component;

/**
 * Recognises PNG files of 8-bit grey pixels. An icon or a screenshot has colours, and is skipped.
 */
@Component(
    service = {InputReader.class, Extractor.class},
    property = ForeignFiles.RANK)
public final class ReadyPictures extends ForeignFiles {
  static final Foreign FORMAT = new Foreign("byte picture");

  /** The signature, and the length and the type of the header chunk. */
  private static final byte[] START = HexFormat.of().parseHex("89504e470d0a1a0a0000000d49484452");

  /** Up to the header's bit depth and colour type. */
  private static final int HEAD_BYTES = 26;

  /** The picture of a program of 128 MB. It is decoded whole. */
  private static final long MAX_PIXELS = 1 << 27;

  /** Byte pictures are 32 to 2,048 wide, and the widest square one here would be 11,585. */
  private static final int MAX_WIDTH = 1 << 14;

  public ReadyPictures() {
    super(FORMAT);
  }

  @Override
  protected boolean isAt(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(HEAD_BYTES);
      return head.length == HEAD_BYTES
          && Arrays.equals(head, 0, START.length, START, 0, START.length)
          && head[HEAD_BYTES - 2] == Byte.SIZE
          && head[HEAD_BYTES - 1] == 0;
    }
  }

  static BytePicture decode(Path file) throws IOException {
    ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      reader.setInput(in, true, true);
      int width = reader.getWidth(0);
      int height = reader.getHeight(0);
      if (width > MAX_WIDTH || (long) width * height > MAX_PIXELS) {
        throw new ProblemException(
            Problem.LIMIT,
            "the picture is "
                + width
                + " by "
                + height
                + ", past the limit of "
                + MAX_WIDTH
                + " wide or "
                + MAX_PIXELS
                + " pixels");
      }
      // The samples as they are stored, whatever the file says of transparency or gamma.
      ImageReadParam plain = reader.getDefaultReadParam();
      plain.setSourceBands(new int[] {0});
      plain.setDestination(new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY));
      byte[] pixels =
          ((DataBufferByte) reader.read(0, plain).getRaster().getDataBuffer()).getData();
      return BytePicture.of(
          Subject.PNG, width, height, sink -> sink.accept(ByteBuffer.wrap(pixels)));
    } catch (IIOException e) {
      throw new IOException("the picture is damaged or cut off", e);
    } finally {
      reader.dispose();
    }
  }
}
