package amd.extract.trace.strace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The lines of a stream, in place in one buffer, with a position in the current one. Making a
 * string of each would cost more than all the parsing.
 */
final class Lines {
  private static final int BUFFER_BYTES = 1 << 16;

  /**
   * Of a line that fills the buffer we keep both ends: the call is at one, its result at the other.
   */
  private static final int KEPT_BYTES = 1 << 13;

  private static final boolean[] IN_WORD = wordCharacters();

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  final byte[] bytes = new byte[BUFFER_BYTES];

  /** Where parsing has got to. */
  int at;

  /** The end of the line, without trailing white space. */
  int end;

  private final InputStream in;
  private int next;
  private int filled;
  private long number;
  private long consumed;
  private long consumedBefore;
  private boolean cutOff;

  Lines(InputStream in) {
    this.in = in;
  }

  /** Moves to the start of the next line, and returns false if there is none. */
  boolean advance() throws IOException {
    consumedBefore = consumed;
    int lineEnd = indexOf('\n', next, filled);
    while (lineEnd == filled && !cutOff) {
      int searched = refill();
      lineEnd = indexOf('\n', searched, filled);
    }
    if (next >= filled) {
      return false;
    }
    at = next;
    end = lineEnd;
    next = Math.min(filled, lineEnd + 1);
    number++;
    consumed += next - at;
    while (end > at && bytes[end - 1] <= ' ' && bytes[end - 1] > 0) {
      end--;
    }
    return true;
  }

  /** Reads more, and returns where the new bytes start. */
  private int refill() throws IOException {
    System.arraycopy(bytes, next, bytes, 0, filled - next);
    filled -= next;
    next = 0;
    if (filled == bytes.length) {
      System.arraycopy(bytes, filled - KEPT_BYTES, bytes, KEPT_BYTES, KEPT_BYTES);
      consumed += filled - 2 * KEPT_BYTES;
      filled = 2 * KEPT_BYTES;
    }
    int start = filled;
    int read = in.read(bytes, filled, bytes.length - filled);
    cutOff = read < 0;
    filled += Math.max(0, read);
    return start;
  }

  /** The line's number, from 1. */
  long number() {
    return number;
  }

  /** The line's length in the stream. */
  long length() {
    return consumed - consumedBefore;
  }

  /** The length of all lines so far. */
  long consumed() {
    return consumed;
  }

  /** Whether the stream ends inside this line. */
  boolean isCutOff() {
    return cutOff;
  }

  /** The byte at the position, or 0 at the end of the line. */
  int peek() {
    return at < end ? bytes[at] : 0;
  }

  /** Moves past a character, if it comes next. */
  boolean skip(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  /** Moves past a text, if it comes next. */
  boolean skip(String expected) {
    boolean found = has(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  void skipSpaces() {
    int index = at;
    while (index < end && bytes[index] == ' ') {
      index++;
    }
    at = index;
  }

  /** Moves past the next such character, or to the end. */
  void skipPast(char last) {
    at = Math.min(end, indexOf(last, at, end) + 1);
  }

  /** Moves past letters, digits and underscores, and returns a hash of them. */
  int skipWord() {
    int index = at;
    int hash = 0;
    while (index < end && IN_WORD[bytes[index] & 0xff]) {
      hash = 31 * hash + bytes[index++];
    }
    at = index;
    return hash;
  }

  boolean atDigit() {
    return at < end && bytes[at] >= '0' && bytes[at] <= '9';
  }

  /** Reads digits. It gives 0 if there are none. */
  long digits() {
    long value = 0;
    int index = at;
    while (index < end && bytes[index] >= '0' && bytes[index] <= '9') {
      value = 10 * value + bytes[index++] - '0';
    }
    at = index;
    return value;
  }

  /** Whether the line has a text at an index. */
  boolean has(String text, int index) {
    if (index < at || index + text.length() > end) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if ((bytes[index + i] & 0xff) != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** The text from an index up to the position. */
  String since(int from) {
    return new String(bytes, from, at - from, ISO_8859_1);
  }

  /** The text from the position on, which does not move. */
  String rest() {
    return new String(bytes, at, end - at, ISO_8859_1);
  }

  /**
   * Eight bytes at a time: the lowest that is zero after the XOR sets its top bit in {@code hits}.
   */
  private int indexOf(char wanted, int from, int to) {
    int index = from;
    for (; index + Long.BYTES <= to; index += Long.BYTES) {
      long differences = (long) LONGS.get(bytes, index) ^ (wanted * EACH_BYTE);
      long hits = (differences - EACH_BYTE) & ~differences & (EACH_BYTE << 7);
      if (hits != 0) {
        return index + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
      }
    }
    while (index < to && bytes[index] != wanted) {
      index++;
    }
    return index;
  }

  private static boolean[] wordCharacters() {
    boolean[] table = new boolean[1 << Byte.SIZE];
    for (char c = 0; c <= 'z'; c++) {
      table[c] = Character.isLetterOrDigit(c) || c == '_';
    }
    return table;
  }
}
