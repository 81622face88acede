package amd.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Writes the body of a model file. Text, arrays and lists start with their length. */
public final class ModelWriter {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  ModelWriter() {}

  /** Writes four bytes. */
  public void writeInt(int value) {
    bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
  }

  /** Writes eight bytes. */
  public void writeDouble(double value) {
    bytes.writeBytes(ByteBuffer.allocate(Double.BYTES).putDouble(value).array());
  }

  /** Writes text as UTF-8. */
  public void writeText(String text) {
    writeBytes(text.getBytes(UTF_8));
  }

  /** Writes bytes. */
  public void writeBytes(byte[] values) {
    writeInt(values.length);
    bytes.writeBytes(values);
  }

  /** Writes an array. */
  public void writeFloats(float[] values) {
    ByteBuffer encoded = ByteBuffer.allocate(values.length * Float.BYTES);
    encoded.asFloatBuffer().put(values);
    writeInt(values.length);
    bytes.writeBytes(encoded.array());
  }

  /** Writes an array. */
  public void writeInts(int[] values) {
    writeInt(values.length);
    Arrays.stream(values).forEach(this::writeInt);
  }

  /** Writes a list, with {@code element} writing each member here. */
  public <T> void writeList(List<T> list, Consumer<T> element) {
    writeInt(list.size());
    list.forEach(element);
  }

  byte[] toByteArray() {
    return bytes.toByteArray();
  }
}
