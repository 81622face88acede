package amd.server.review;

import amd.api.rollout.Deployer;
import amd.api.sample.Label;
import amd.server.store.Database;
import amd.server.store.Row;
import amd.server.wire.Page;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The truth about apps, as analysts gave it. It outlives the history, and feeds the trial. It is
 * thread-safe.
 */
public final class Labels {
  private static final String SELECT =
      "SELECT *, EXISTS (SELECT 1 FROM facts WHERE facts.sha256 = label.sha256) AS has_facts FROM label ";

  private final Database database;
  private final Deployer deployer;

  /** What an analyst says of one app. */
  public record Given(String sha256, Label label, Optional<String> note) {}

  /**
   * A stored label.
   *
   * @param queued why the app was in the review queue, if it was
   * @param facts whether the app's facts are kept with it
   */
  public record Stored(
      String sha256,
      String label,
      String analyst,
      Instant time,
      Optional<String> note,
      Optional<Reviews.Reason> queued,
      boolean facts) {}

  public Labels(Database database, Deployer deployer) {
    this.database = database;
    this.deployer = deployer;
  }

  /** Stores all of some labels, or none. Each replaces any that its app had. */
  public synchronized void put(String analyst, List<Given> labels) {
    Instant now = Instant.now();
    database.writeDurably(
        sql -> {
          for (Given given : labels) {
            sql.update(
                """
                INSERT INTO label VALUES (NULL, ?1, ?2, ?3, ?4, ?5, (SELECT reason FROM review WHERE sha256 = ?1), 1)
                ON CONFLICT (sha256) DO UPDATE SET malware = ?2, analyst = ?3, time = ?4, note = ?5
                """,
                given.sha256(),
                given.label().malware(),
                analyst,
                now,
                given.note());
            sql.update("DELETE FROM review WHERE sha256 = ?", given.sha256());
          }
        });
    labels.forEach(given -> deployer.label(given.sha256(), given.label().malware()));
  }

  /** Takes back a label, with the facts that it kept. It returns whether there was one. */
  public synchronized boolean remove(String sha256) {
    boolean found = find(sha256).isPresent();
    database.writeDurably(sql -> sql.update("DELETE FROM label WHERE sha256 = ?", sha256));
    deployer.unlabel(sha256);
    return found;
  }

  /** Tells the trial the label of an app that it has just scanned, if that came first. */
  public synchronized void feedTrial(String sha256) {
    database
        .read(
            sql ->
                sql.first(
                    "SELECT malware FROM label WHERE sha256 = ?",
                    row -> row.flag("malware"),
                    sha256))
        .ifPresent(malware -> deployer.label(sha256, malware));
  }

  /** An app's label. */
  public Optional<Stored> find(String sha256) {
    return database.read(sql -> sql.first(SELECT + "WHERE sha256 = ?", Labels::stored, sha256));
  }

  /** Some of the labels. */
  public Page<Stored> page(Page.Request page) {
    return page.of(
        database.read(
            sql ->
                sql.list(
                    SELECT + "WHERE position < ? ORDER BY position DESC LIMIT ?",
                    row -> new Page.Keyed<>(row.number("position"), stored(row)),
                    page.before(),
                    page.rows())));
  }

  private static Stored stored(Row row) {
    return new Stored(
        row.text("sha256"),
        word(row),
        row.text("analyst"),
        row.time("time"),
        row.optional("note"),
        row.optional("reason").map(Reviews.Reason::valueOf),
        row.flag("has_facts"));
  }

  static String word(Row row) {
    return row.flag("malware") ? "malware" : "benign";
  }
}
