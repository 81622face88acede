package amd.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The files that one task must see together. All their rows go into one file of results, so they
 * are there or not as a whole.
 *
 * @param source changes whenever a file's path, size or time does
 */
record Unit(String source, List<Entry> files) implements Serializable {
  /** Opening a file and reporting on it take about as long as reading this many bytes. */
  private static final long BYTES_PER_FILE = 100_000;

  /** A file that two of the user's paths lead to counts once. */
  static Unit of(Iterable<Entry> group) {
    SortedMap<String, Entry> files = new TreeMap<>();
    group.forEach(
        file ->
            files.merge(
                file.path(),
                file,
                (one, other) -> one.type() == Entry.Type.NAMED_FILE ? one : other));
    StringBuilder state = new StringBuilder();
    files
        .values()
        .forEach(
            file ->
                state
                    .append(file.path())
                    .append('\0')
                    .append(file.bytes())
                    .append(' ')
                    .append(file.modified())
                    .append('\0'));
    return new Unit(
        UUID.nameUUIDFromBytes(state.toString().getBytes(UTF_8)).toString(),
        List.copyOf(files.values()));
  }

  /** How long it takes, in bytes. */
  long cost() {
    return files.stream().mapToLong(file -> file.bytes() + BYTES_PER_FILE).sum();
  }
}
