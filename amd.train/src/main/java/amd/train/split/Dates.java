package amd.train.split;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Dates as people and spreadsheets write them. */
final class Dates {
  private static final Pattern TIME = Pattern.compile("(?<=\\d)[T ,]+\\d{1,2}:\\d\\d.*");

  /** After the marks between the parts are turned into spaces. */
  private static final List<DateTimeFormatter> PLAIN =
      Stream.of(
              "uuuu[ M[ d]]",
              "uuuuMMdd",
              "M uuuu",
              "[d ]MMM uuuu",
              "[d ]MMMM uuuu",
              "MMM d uuuu",
              "MMMM d uuuu",
              "d MMM uu")
          .map(Dates::format)
          .toList();

  private static final List<DateTimeFormatter> DAY_FIRST =
      Stream.of("d M uuuu", "d M uu").map(Dates::format).toList();
  private static final List<DateTimeFormatter> MONTH_FIRST =
      Stream.of("M d uuuu", "M d uu").map(Dates::format).toList();

  private Dates() {}

  private static DateTimeFormatter format(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.MONTH_OF_YEAR, 1)
        .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /**
   * The day of each of one source's texts. Whether the day or the month is first, all must agree.
   */
  static Map<String, LocalDate> parse(Set<String> texts) {
    Map<String, LocalDate> dayFirst = new HashMap<>();
    Map<String, LocalDate> monthFirst = new HashMap<>();
    for (String text : new TreeSet<>(texts)) {
      Optional<LocalDate> plain = parse(text, PLAIN);
      plain.or(() -> parse(text, DAY_FIRST)).ifPresent(day -> dayFirst.put(text, day));
      plain
          .or(() -> parse(text, text.contains(".") ? DAY_FIRST : MONTH_FIRST))
          .ifPresent(day -> monthFirst.put(text, day));
      if (!dayFirst.containsKey(text) && !monthFirst.containsKey(text)) {
        throw new IllegalArgumentException(
            "\"" + text + "\" is not a date; write it as 2024-12-31");
      }
    }
    Set<Map<String, LocalDate>> readings =
        Stream.of(dayFirst, monthFirst)
            .filter(days -> days.size() == texts.size())
            .collect(Collectors.toSet());
    if (readings.size() != 1) {
      throw new IllegalArgumentException(
          "the dates do not show whether the day or the month comes first; write them as 2024-12-31");
    }
    return readings.iterator().next();
  }

  private static Optional<LocalDate> parse(String text, List<DateTimeFormatter> formats) {
    String words = TIME.matcher(text).replaceFirst("").replaceAll("[-/.,_\\s]+", " ").strip();
    for (DateTimeFormatter format : formats) {
      try {
        return Optional.of(LocalDate.parse(words, format));
      } catch (DateTimeParseException otherSpelling) {
        // The next format may fit.
      }
    }
    return Optional.empty();
  }
}
