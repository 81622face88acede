package amd.model.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads what a {@link ModelWriter} wrote, in the same order. */
public final class ModelReader {
  private final ByteBuffer bytes;

  ModelReader(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  /** Reads four bytes. */
  public int readInt() {
    return bytes.getInt();
  }

  /** Reads eight bytes. */
  public double readDouble() {
    return bytes.getDouble();
  }

  /** Reads text. */
  public String readText() {
    return new String(readBytes(), UTF_8);
  }

  /** Reads bytes. */
  public byte[] readBytes() {
    byte[] values = new byte[readLength(1)];
    bytes.get(values);
    return values;
  }

  /** Reads an array. */
  public float[] readFloats() {
    float[] values = new float[readLength(Float.BYTES)];
    bytes.asFloatBuffer().get(values);
    bytes.position(bytes.position() + values.length * Float.BYTES);
    return values;
  }

  /** Reads an array. */
  public int[] readInts() {
    int[] values = new int[readLength(Integer.BYTES)];
    bytes.asIntBuffer().get(values);
    bytes.position(bytes.position() + values.length * Integer.BYTES);
    return values;
  }

  /** Reads a list, with {@code element} reading each member from here. */
  public <T> List<T> readList(Supplier<T> element) {
    int size = readLength(1);
    List<T> list = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(element.get());
    }
    return List.copyOf(list);
  }

  private int readLength(int bytesEach) {
    int length = readInt();
    if (length < 0 || length > bytes.remaining() / bytesEach) {
      throw new IllegalArgumentException("a length of " + length + " runs past the end");
    }
    return length;
  }
}
