package amd.extract.apk.resource;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks up simple values in {@code resources.arsc}. */
public final class ResourceTable extends Resources {
  private static final int PACKAGE = 0x0200;
  private static final int TYPE = 0x0201;
  private static final int CONFIG_OFFSET = 20;
  private static final int SPARSE_FLAG = 1;
  private static final int OFFSET16_FLAG = 2;
  private static final int COMPLEX_ENTRY = 1;
  private static final int COMPACT_ENTRY = 8;
  private static final int NO_ENTRY = -1;

  /** A type has at most a few hundred configurations, and each costs time in every look-up. */
  private static final int MAX_CONFIGURATIONS = 1000;

  /** By package and type, which are the top half of an id; the default configuration first. */
  private final Map<Integer, Deque<Chunk>> types = new HashMap<>();

  private @Nullable Values values;

  public ResourceTable(byte[] file) {
    for (Chunk chunk : Chunk.of(file).children()) {
      if (chunk.type() == StringPool.TYPE && values == null) {
        values = new Values(new StringPool(chunk));
      } else if (chunk.type() == PACKAGE) {
        addPackage(chunk);
      }
    }
  }

  private void addPackage(Chunk resources) {
    for (Chunk type : resources.children()) {
      if (type.type() == TYPE) {
        Deque<Chunk> configurations =
            types.computeIfAbsent(resources.i32(8) << 8 | type.u8(8), key -> new ArrayDeque<>());
        boolean isDefault =
            IntStream.range(CONFIG_OFFSET + Integer.BYTES, type.headerSize())
                .allMatch(at -> type.u8(at) == 0);
        if (isDefault) {
          configurations.addFirst(type);
        } else {
          configurations.addLast(type);
        }
      }
    }
  }

  @Override
  Optional<Value> find(int id) {
    return types.getOrDefault(id >>> 16, new ArrayDeque<>()).stream()
        .limit(MAX_CONFIGURATIONS)
        .flatMap(type -> entry(type, id & 0xffff).stream())
        .findFirst();
  }

  private Optional<Value> entry(Chunk type, int index) {
    int offset = entryOffset(type, index);
    if (offset == NO_ENTRY || values == null) {
      return Optional.empty();
    }
    int entry = type.i32(16) + offset;
    int flags = type.u16(entry + 2);
    if ((flags & COMPACT_ENTRY) != 0) {
      return values.of(flags >> 8, type.i32(entry + 4));
    }
    return (flags & COMPLEX_ENTRY) != 0
        ? Optional.empty()
        : values.at(type, entry + type.u16(entry));
  }

  /** Offsets in 16 bits count words of four bytes. */
  private static int entryOffset(Chunk type, int index) {
    int table = type.headerSize();
    int count = type.i32(12);
    if ((type.u8(9) & SPARSE_FLAG) != 0) {
      return sparseOffset(type, count, index);
    }
    if (index >= count) {
      return NO_ENTRY;
    }
    if ((type.u8(9) & OFFSET16_FLAG) != 0) {
      int words = type.u16(table + 2 * index);
      return words == 0xffff ? NO_ENTRY : 4 * words;
    }
    return type.i32(table + 4 * index);
  }

  /** A binary search through pairs of index and offset. */
  private static int sparseOffset(Chunk type, int count, int index) {
    int low = 0;
    int high = count;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int pair = type.headerSize() + 4 * middle;
      if (type.u16(pair) == index) {
        return 4 * type.u16(pair + 2);
      }
      if (type.u16(pair) < index) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return NO_ENTRY;
  }
}
