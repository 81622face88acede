package amd.server.history;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.scan.Verdict;
import amd.report.Digest;
import amd.server.Stored;
import amd.server.store.Database;
import amd.server.wire.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** A history that is longer than one search looks at. */
class HistoryTest {
  private static final List<Scan> NEWEST_FIRST = new ArrayList<>();
  private static Path file;
  private static Database database;

  @BeforeContainer
  static void fill() throws IOException {
    file = Files.createTempFile("history", ".sqlite");
    database = new Database(file);
    Random random = new Random(1);
    for (int i = History.ROWS_PER_SEARCH + 10_000; i > 0; i--) {
      Verdict verdict =
          random.nextInt(20) > 0 ? Verdict.ALLOW : Verdict.values()[random.nextInt(4)];
      NEWEST_FIRST.add(
          Stored.scan(
              ScanId.at(Instant.ofEpochSecond(i)),
              Stored.hash(random.nextInt(999)),
              "app_" + random.nextInt(999),
              verdict));
    }
    database.write(sql -> NEWEST_FIRST.forEach(scan -> scan.insert(sql)));
  }

  @AfterContainer
  static void delete() throws IOException {
    database.close();
    Files.delete(file);
  }

  @Provide
  Arbitrary<Filter> filters() {
    Arbitrary<Integer> some = Arbitraries.integers().between(0, 998);
    Arbitrary<Instant> times =
        Arbitraries.integers().between(0, 70_000).map(Instant::ofEpochSecond);
    return Combinators.combine(
            Arbitraries.of(Verdict.class).optional(0.5),
            some.map(Stored::hash).optional(0.15),
            some.map(n -> "app_" + n).optional(0.15),
            Arbitraries.of("P_12", "p_7", "%", "pp_99").optional(0.8),
            times.optional(0.2),
            times.optional(0.2))
        .as(Filter::new);
  }

  @Property(seed = "1", tries = 40)
  void thePagesTogetherHoldEachScanThatMatchesOnce(@ForAll("filters") Filter filter) {
    List<ScanId> found = new ArrayList<>();
    for (Optional<String> cursor = Optional.of("" + Long.MAX_VALUE); cursor.isPresent(); ) {
      Page<ScanId> page =
          new History(database).ids(filter, new Page.Request(Long.parseLong(cursor.get()), 997));
      found.addAll(page.items());
      cursor = page.next();
    }

    assertThat(found)
        .isEqualTo(
            NEWEST_FIRST.stream()
                .filter(scan -> matches(filter, scan.digest()))
                .map(Scan::id)
                .toList());
  }

  private static boolean matches(Filter filter, Digest scan) {
    String name = scan.packageName().orElseThrow();
    return filter.verdict().map(scan.verdict()::equals).orElse(true)
        && filter.sha256().map(scan.sha256().orElseThrow()::equals).orElse(true)
        && filter.packageName().map(name::equals).orElse(true)
        && filter.text().map(text -> name.contains(text.toLowerCase(Locale.ROOT))).orElse(true)
        && filter.since().map(time -> !scan.time().isBefore(time)).orElse(true)
        && filter.until().map(scan.time()::isBefore).orElse(true);
  }
}
