package amd.server.history;

import amd.server.store.Database;
import amd.server.store.Row;
import amd.server.wire.Page;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds scans that have ended. It is thread-safe. */
public final class History {
  /**
   * A page checks at most so many rows that no index rules out, so its time does not grow with the
   * history.
   */
  static final int ROWS_PER_SEARCH = 50_000;

  private final Database database;

  public History(Database database) {
    this.database = database;
  }

  /** One scan. */
  public Optional<Scan> find(ScanId id) {
    return database.read(sql -> sql.first(Scan.SELECT + "WHERE seq = ?", Scan::of, id.seq()));
  }

  /**
   * The newest scan of an app's file that judged it, or else the newest. So no caller can undo a
   * verdict by cancelling.
   */
  public Optional<Scan> latest(String sha256) {
    return newest(sha256, false).or(() -> newest(sha256, true));
  }

  private Optional<Scan> newest(String sha256, boolean unknown) {
    return database.read(
        sql ->
            sql.first(
                Scan.SELECT
                    + "WHERE sha256 = ? AND input = 'APP' AND (verdict = 'UNKNOWN') = ? ORDER BY seq DESC LIMIT 1",
                Scan::of,
                sha256,
                unknown));
  }

  /** A page of scans. It may be short, or even empty, and still have another after it. */
  public Page<Map<String, Object>> summaries(Filter filter, Page.Request page) {
    return search(filter, page, Summary.COLUMNS, Summary::of);
  }

  /** The same page, as ids. */
  public Page<ScanId> ids(Filter filter, Page.Request page) {
    return search(filter, page, " seq ", ScanId::of);
  }

  private <T> Page<T> search(
      Filter filter, Page.Request page, String columns, Function<Row, T> read) {
    List<Filter.Condition> conditions = filter.conditions();
    long above = Math.min(page.before(), filter.seqAbove());
    Optional<Long> edge =
        conditions.size() > 1
            ? edgeOfSearch(conditions.get(0), filter.lowestSeq(), above)
            : Optional.empty();
    // A plus sign keeps SQLite from choosing that column's index.
    String query =
        "SELECT"
            + columns
            + "FROM scan JOIN report USING (seq) WHERE "
            + conditions.stream().map(Filter.Condition::sql).collect(Collectors.joining(" AND +"))
            + " AND seq >= ? AND seq < ? ORDER BY seq DESC LIMIT ?";
    Object[] values =
        Stream.concat(
                conditions.stream().map(Filter.Condition::value),
                Stream.of(edge.orElse(filter.lowestSeq()), above, page.rows()))
            .toArray();
    Page<T> found =
        page.of(
            database.read(
                sql ->
                    sql.list(
                        query,
                        row -> new Page.Keyed<>(row.number("seq"), read.apply(row)),
                        values)));
    return new Page<>(found.items(), found.next().or(() -> edge.map(String::valueOf)));
  }

  private Optional<Long> edgeOfSearch(Filter.Condition indexed, long lowest, long above) {
    return database.read(
        sql ->
            sql.first(
                "SELECT seq FROM scan WHERE "
                    + indexed.sql()
                    + " AND seq >= ? AND seq < ? ORDER BY seq DESC LIMIT 1 OFFSET ?",
                row -> row.number("seq"),
                indexed.value(),
                lowest,
                above,
                ROWS_PER_SEARCH));
  }
}
