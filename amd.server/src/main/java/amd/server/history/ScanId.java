package amd.server.history;

import amd.server.store.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * A scan's name. It is also its key, its place in the history and its time, so none of those needs
 * an index.
 *
 * @param seq the microsecond at which it arrived, counted from 1970
 */
public record ScanId(long seq) {
  private static final Pattern TEXT = Pattern.compile("[0-7]\\p{XDigit}{15}");

  /** The lowest id of a scan that arrives at a time. */
  public static ScanId at(Instant time) {
    return new ScanId(TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, time)));
  }

  /** The id that a text spells. */
  public static Optional<ScanId> parse(String text) {
    return TEXT.matcher(text).matches()
        ? Optional.of(new ScanId(HexFormat.fromHexDigitsToLong(text)))
        : Optional.empty();
  }

  /** The id in a row's column {@code seq}. */
  public static ScanId of(Row row) {
    return new ScanId(row.number("seq"));
  }

  /** When the scan arrived. */
  public Instant time() {
    return Instant.ofEpochMilli(TimeUnit.MICROSECONDS.toMillis(seq));
  }

  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(seq);
  }
}
