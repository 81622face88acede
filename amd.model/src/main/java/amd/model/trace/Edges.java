package amd.model.trace;

import java.util.Arrays;

/** A fixed map from pairs of numbers to numbers. It is asked once or twice for every event. */
final class Edges {
  /** 2^64 divided by the golden ratio, which spreads neighbouring keys well. */
  static final long SPREAD = 0x9e3779b97f4a7c15L;

  private final long[] keys;
  private final int[] values;
  private final int shift;

  /** A map that stays at most half full with this many entries. */
  Edges(int entries) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(2 * entries + 1);
    keys = new long[1 << bits];
    values = new int[1 << bits];
    shift = Long.SIZE - bits;
    Arrays.fill(values, Ngrams.NONE);
  }

  static long key(int from, int token) {
    return (long) from << Integer.SIZE | Integer.toUnsignedLong(token);
  }

  void put(int from, int token, int to) {
    long key = key(from, token);
    int place = place(key);
    keys[place] = key;
    values[place] = to;
  }

  /** The value, or {@link Ngrams#NONE}. */
  int get(int from, int token) {
    return values[place(key(from, token))];
  }

  private int place(long key) {
    int place = (int) ((key * SPREAD) >>> shift);
    while (values[place] != Ngrams.NONE && keys[place] != key) {
      place = (place + 1) & (keys.length - 1);
    }
    return place;
  }
}
