package amd.extract.apk.resource;

import java.util.Optional;

/** Decodes values, whose strings lie in the pool of their file. */
record Values(StringPool strings) {
  private static final int REFERENCE = 0x01;
  private static final int STRING = 0x03;
  private static final int DYNAMIC_REFERENCE = 0x07;
  private static final int FIRST_INTEGER = 0x10;
  private static final int LAST_INTEGER = 0x1f;

  /** The {@code Res_value} at an offset. */
  Optional<Value> at(Chunk chunk, int offset) {
    return of(chunk.u8(offset + 3), chunk.i32(offset + 4));
  }

  /** Whether the one at an offset is a string that the pool does not have. */
  boolean lacksString(Chunk chunk, int offset) {
    return chunk.u8(offset + 3) == STRING && strings.lacks(chunk.i32(offset + 4));
  }

  Optional<Value> of(int type, int data) {
    if (type == REFERENCE || type == DYNAMIC_REFERENCE) {
      return data == 0 ? Optional.empty() : Optional.of(new Value.Reference(data));
    }
    if (type == STRING) {
      return strings.get(data).map(Value.Literal::new);
    }
    return type >= FIRST_INTEGER && type <= LAST_INTEGER
        ? Optional.of(new Value.Literal(Integer.toString(data)))
        : Optional.empty();
  }
}
