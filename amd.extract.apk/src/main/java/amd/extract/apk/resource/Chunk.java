package amd.extract.apk.resource;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;
import java.util.Objects;

/**
 * A {@code ResChunk_header} and what follows it.
 *
 * @param bytes the whole chunk, from its header on
 */
record Chunk(ByteBuffer bytes) {
  private static final int MIN_HEADER_BYTES = 8;

  static Chunk of(byte[] file) {
    return at(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN), 0);
  }

  private static Chunk at(ByteBuffer parent, int offset) {
    Chunk chunk =
        new Chunk(parent.slice(offset, parent.getInt(offset + 4)).order(ByteOrder.LITTLE_ENDIAN));
    Objects.checkFromToIndex(MIN_HEADER_BYTES, chunk.headerSize(), chunk.bytes.limit());
    return chunk;
  }

  int type() {
    return u16(0);
  }

  int headerSize() {
    return u16(2);
  }

  /** The chunks that make up its body. Each is checked only when it is reached. */
  Iterable<Chunk> children() {
    return () ->
        new Iterator<>() {
          private int offset = headerSize();

          @Override
          public boolean hasNext() {
            return offset <= bytes.limit() - MIN_HEADER_BYTES;
          }

          @Override
          public Chunk next() {
            Chunk child = at(bytes, offset);
            offset += child.bytes.limit();
            return child;
          }
        };
  }

  int u8(int offset) {
    return Byte.toUnsignedInt(bytes.get(offset));
  }

  int u16(int offset) {
    return Short.toUnsignedInt(bytes.getShort(offset));
  }

  int i32(int offset) {
    return bytes.getInt(offset);
  }
}
