package amd.server.wire;

import java.util.List;
import java.util.Optional;

/**
 * Part of a list, the newest first.
 *
 * @param next the {@code cursor} of the page after it, unless this is the last
 * @param <T> what it lists
 */
public record Page<T>(List<T> items, Optional<String> next) {
  /**
   * Which page is asked for.
   *
   * @param before every row on it has a lower key
   */
  public record Request(long before, int limit) {
    /** How many rows to fetch. One more than are shown tells whether there is another page. */
    public int rows() {
      return limit + 1;
    }

    /** The page that some fetched rows make. */
    public <T> Page<T> of(List<Keyed<T>> rows) {
      return new Page<>(
          rows.stream().limit(limit).map(Keyed::item).toList(),
          rows.size() > limit
              ? Optional.of(Long.toString(rows.get(limit - 1).key()))
              : Optional.empty());
    }
  }

  /**
   * A row, with the key that orders it.
   *
   * @param <T> what it holds
   */
  public record Keyed<T>(long key, T item) {}
}
