package amd.train.split;

import static java.util.Objects.requireNonNull;

import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Trains on the past and tests on the future. No day falls on two sides. */
final class TimeSplit {
  private static final double VALIDATION_FROM = 0.70;
  private static final double TEST_FROM = 0.85;

  private TimeSplit() {}

  static Plan of(Corpus corpus) {
    NavigableMap<LocalDate, List<Member>> byDay = new TreeMap<>();
    corpus.members().stream()
        .filter(row -> !row.tags().date().isEmpty())
        .collect(Collectors.groupingBy(Member::source, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(
            rows -> {
              Map<String, LocalDate> days =
                  Dates.parse(
                      rows.stream().map(row -> row.tags().date()).collect(Collectors.toSet()));
              rows.forEach(
                  row ->
                      byDay
                          .computeIfAbsent(
                              requireNonNull(days.get(row.tags().date())), day -> new ArrayList<>())
                          .add(row));
            });
    if (byDay.size() < 3) {
      throw new IllegalArgumentException(
          "--split time needs a column named date, with three different dates or more");
    }
    List<LocalDate> days = List.copyOf(byDay.keySet());
    int dated = rows(byDay).size();
    LocalDate test = days.get(nearest(byDay, TEST_FROM * dated, 2, days.size() - 1));
    LocalDate validation =
        days.get(nearest(byDay, VALIDATION_FROM * dated, 1, days.indexOf(test) - 1));
    Split split =
        new Split(
            rows(byDay.headMap(validation)),
            rows(byDay.subMap(validation, test)),
            rows(byDay.tailMap(test)));
    String periods =
        "before " + validation + ", validated until " + test + ", and tested from then on";
    if (!Stream.of(split.training(), split.validation(), split.test())
        .allMatch(Split::hasBothClasses)) {
      throw new IllegalArgumentException(
          "each period needs benign rows and malware; it would be trained " + periods);
    }
    int undated = corpus.members().size() - dated;
    return new Plan(
        "Trained on the rows "
            + periods
            + (undated > 0 ? "; " + undated + " rows have no date, and are left out." : "."),
        List.of(new Plan.Titled("by time", split, 1)));
  }

  /**
   * The position, within bounds, of the day before which the number of rows is nearest to a count.
   */
  private static int nearest(
      SortedMap<LocalDate, List<Member>> byDay, double count, int least, int most) {
    int position = 0;
    int before = 0;
    for (List<Member> day : byDay.values()) {
      if (before + day.size() / 2.0 > count) {
        break;
      }
      before += day.size();
      position++;
    }
    return Math.max(least, Math.min(most, position));
  }

  private static List<Member> rows(SortedMap<LocalDate, List<Member>> byDay) {
    return byDay.values().stream().flatMap(List::stream).toList();
  }
}
