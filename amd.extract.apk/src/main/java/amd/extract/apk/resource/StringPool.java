package amd.extract.apk.resource;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A {@code ResStringPool}. A string is decoded when it is first asked for. */
final class StringPool {
  static final int TYPE = 0x0001;
  private static final int UTF8_FLAG = 0x100;

  private final Chunk chunk;
  private final Map<Integer, Optional<String>> decoded = new HashMap<>();

  /** Strings may overlap, and a small file must not decode to gigabytes. */
  private long bytesLeft;

  StringPool(Chunk chunk) {
    this.chunk = chunk;
    bytesLeft = 4L * chunk.bytes().limit();
  }

  /** As in Android, an index or a string that lies outside the pool is no string, not an error. */
  Optional<String> get(int index) {
    Optional<String> string =
        index >= 0 && Integer.compareUnsigned(index, chunk.i32(8)) < 0
            ? decoded.computeIfAbsent(index, this::decode)
            : Optional.empty();
    if (bytesLeft < 0) {
      throw new IndexOutOfBoundsException("its strings overlap");
    }
    return string;
  }

  /** Whether an index is neither one of its own, nor the -1 that stands for none. */
  boolean lacks(int index) {
    return index != -1 && Integer.compareUnsigned(index, chunk.i32(8)) >= 0;
  }

  /** The strings start right after an offset for each string and style. */
  boolean hasFalseCount() {
    return chunk.i32(8) != 0
        && chunk.headerSize() + Integer.BYTES * ((long) chunk.i32(8) + chunk.i32(12))
            != chunk.i32(20);
  }

  private Optional<String> decode(int index) {
    try {
      int at = chunk.i32(20) + chunk.i32(chunk.headerSize() + Integer.BYTES * index);
      return Optional.of((chunk.i32(16) & UTF8_FLAG) != 0 ? utf8(at) : utf16(at));
    } catch (IndexOutOfBoundsException e) {
      return Optional.empty();
    }
  }

  /** Its length in characters and then in bytes, each in one byte, or two if the top bit is set. */
  private String utf8(int start) {
    int at = start + (chunk.u8(start) < 0x80 ? 1 : 2);
    int first = chunk.u8(at);
    return first < 0x80
        ? text(at + 1, first, UTF_8)
        : text(at + 2, (first & 0x7f) << 8 | chunk.u8(at + 1), UTF_8);
  }

  /** Its length in units of two bytes, in one unit, or two if the top bit is set. */
  private String utf16(int at) {
    int first = chunk.u16(at);
    return first < 0x8000
        ? text(at + 2, 2 * first, UTF_16LE)
        : text(at + 4, 2 * ((first & 0x7fff) << 16 | chunk.u16(at + 2)), UTF_16LE);
  }

  private String text(int at, int length, Charset charset) {
    ByteBuffer encoded = chunk.bytes().slice(at, length);
    bytesLeft -= length;
    return charset.decode(encoded).toString();
  }
}
