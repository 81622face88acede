package amd.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.api.stage.ModelInfo;
import amd.api.train.Calibration;
import amd.api.train.Release;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.zip.CRC32;

/**
 * Reads and writes the files of one kind of model. All numbers are big-endian.
 *
 * <pre>
 * "AMDMODEL"  int container version  long length of the file
 * text kind  int version of the kind  calibration and provenance  body
 * SHA-256 of all that comes before it
 * </pre>
 *
 * @param version of the body's layout
 * @param <M> the model in memory
 */
public record ModelFormat<M>(
    String kind,
    int version,
    Function<ModelReader, M> readBody,
    BiConsumer<M, ModelWriter> writeBody) {
  private static final byte[] MAGIC = "AMDMODEL".getBytes(UTF_8);
  private static final int CONTAINER_VERSION = 1;
  private static final int HEADER_BYTES = MAGIC.length + Integer.BYTES + Long.BYTES;
  private static final int CHECKSUM_BYTES = 32;

  /** Enough of the checksum to tell models apart, and short enough for a table. */
  private static final int ID_BYTES = 6;

  /** The header, the kind and the calibration lie within this many bytes. */
  private static final int DESCRIBING_BYTES = 128;

  /** Writes a model to a file. */
  public void write(Path file, M model, Release release) throws IOException {
    ModelWriter out = new ModelWriter();
    out.writeText(kind);
    out.writeInt(version);
    out.writeDouble(release.calibration().slope());
    out.writeDouble(release.calibration().intercept());
    out.writeDouble(release.calibration().malwareShare());
    out.writeDouble(release.clearBelow());
    out.writeList(release.provenance(), out::writeText);
    writeBody.accept(model, out);
    byte[] content = out.toByteArray();

    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + content.length + CHECKSUM_BYTES);
    bytes.put(MAGIC).putInt(CONTAINER_VERSION).putLong(bytes.capacity()).put(content);
    bytes.put(checksum(bytes.array()));
    Files.write(file, bytes.array());
  }

  /** The name of a model's embeddings, as {@link StoredModel#space} will give it. */
  public String space(M model) {
    ModelWriter out = new ModelWriter();
    writeBody.accept(model, out);
    return spaceOf(ByteBuffer.wrap(out.toByteArray()));
  }

  private String spaceOf(ByteBuffer body) {
    CRC32 checksum = new CRC32();
    checksum.update(body);
    return kind + ":" + HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  /** Reads a model's file, or throws with a message that says what is wrong with it. */
  public StoredModel<M> read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    verify(bytes);
    return parse(bytes);
  }

  /**
   * Reads a model that is packed beside a class, as a bundle's default model is. It is trusted as
   * that class is, so its checksum is not computed.
   */
  public StoredModel<M> read(Class<?> owner, String resource) throws IOException {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(resource), resource)) {
      return parse(in.readAllBytes());
    }
  }

  /** What a packed model says of itself, from its two ends alone. Nothing is checked. */
  public ModelInfo describe(Class<?> owner, String resource) throws IOException {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(resource), resource)) {
      ByteBuffer start = ByteBuffer.wrap(in.readNBytes(DESCRIBING_BYTES));
      long length = start.getLong(HEADER_BYTES - Long.BYTES);
      in.skipNBytes(length - DESCRIBING_BYTES - CHECKSUM_BYTES);
      Calibration calibration = readCalibration(new ModelReader(start.position(HEADER_BYTES)));
      return new ModelInfo(
          id(in.readNBytes(CHECKSUM_BYTES)), OptionalDouble.of(calibration.malwareShare()));
    }
  }

  private Calibration readCalibration(ModelReader in) throws IOException {
    String storedKind = in.readText();
    if (!storedKind.equals(kind)) {
      throw new IOException("it holds a model of kind " + storedKind + ", not " + kind);
    }
    requireVersion(in.readInt(), version);
    return new Calibration(in.readDouble(), in.readDouble(), in.readDouble());
  }

  private String id(byte[] checksum) {
    return kind + "-" + HexFormat.of().formatHex(checksum, 0, ID_BYTES);
  }

  private StoredModel<M> parse(byte[] bytes) throws IOException {
    byte[] checksum = Arrays.copyOfRange(bytes, bytes.length - CHECKSUM_BYTES, bytes.length);
    ByteBuffer content =
        ByteBuffer.wrap(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES - CHECKSUM_BYTES);
    ModelReader in = new ModelReader(content);
    try {
      Release release =
          new Release(readCalibration(in), in.readDouble(), in.readList(in::readText));
      return new StoredModel<>(id(checksum), spaceOf(content.slice()), readBody.apply(in), release);
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new IOException("it is not a valid " + kind + " model: " + e, e);
    }
  }

  private static void verify(byte[] bytes) throws IOException {
    int compared = Math.min(bytes.length, MAGIC.length);
    if (!Arrays.equals(bytes, 0, compared, MAGIC, 0, compared)) {
      throw new IOException("it is not an AMD model file");
    }
    if (bytes.length < HEADER_BYTES + CHECKSUM_BYTES) {
      throw new IOException("it is cut off after " + bytes.length + " bytes; copy it again");
    }
    ByteBuffer header = ByteBuffer.wrap(bytes).position(MAGIC.length);
    requireVersion(header.getInt(), CONTAINER_VERSION);
    long length = header.getLong();
    if (bytes.length < length) {
      throw new IOException(
          "it is cut off after " + bytes.length + " of " + length + " bytes; copy it again");
    }
    byte[] checksum = checksum(bytes);
    if (!Arrays.equals(
        checksum, 0, CHECKSUM_BYTES, bytes, bytes.length - CHECKSUM_BYTES, bytes.length)) {
      throw new IOException("it was altered: its checksum does not match; copy it again");
    }
  }

  private static void requireVersion(int found, int supported) throws IOException {
    String versions = ": it has format " + found + ", and this release reads format " + supported;
    if (found > supported) {
      throw new IOException("it is too new" + versions + "; upgrade AMD");
    }
    if (found < supported) {
      throw new IOException("it is too old" + versions + "; train it again");
    }
  }

  private static byte[] checksum(byte[] file) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(file, 0, file.length - CHECKSUM_BYTES);
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
