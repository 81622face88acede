package amd.extract.trace.strace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what each word means, and finds it again from its bytes alone. It has a fixed size: a
 * word whose place is taken displaces the other.
 *
 * @param <T> the meaning
 */
final class Words<T> {
  private static final int PLACES = 1 << 12;

  /** No name of a call, an error or a request is longer. */
  private static final int MAX_LENGTH = 48;

  private final List<@Nullable Entry<T>> entries =
      new ArrayList<>(Collections.nCopies(PLACES, null));
  private final Function<String, T> define;

  private record Entry<T>(byte[] word, T meaning) {}

  Words(Function<String, T> define) {
    this.define = define;
  }

  /** Reads the word at the line's position, which may be empty. */
  T read(Lines line) {
    int from = line.at;
    int hash = line.skipWord();
    int to = Math.min(line.at, from + MAX_LENGTH);
    int place = (hash ^ (hash >>> 12)) & (PLACES - 1);
    Entry<T> entry = entries.get(place);
    if (entry == null
        || !Arrays.equals(entry.word(), 0, entry.word().length, line.bytes, from, to)) {
      byte[] word = Arrays.copyOfRange(line.bytes, from, to);
      entry = new Entry<>(word, define.apply(new String(word, ISO_8859_1)));
      entries.set(place, entry);
    }
    return entry.meaning();
  }
}
