package amd.server.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.scan.Verdict;
import amd.server.history.Scan;
import amd.server.history.ScanId;
import amd.server.history.Summary;
import amd.server.store.Database;
import amd.server.store.Memory;
import amd.server.store.Sql;
import amd.server.wire.Page;
import amd.server.wire.Sha256;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** The apps that wait for an analyst, each once. A label takes an app out. It is thread-safe. */
public final class Reviews {
  private final Database database;
  private final int samplePercent;
  private final String salt;

  /** Why an app is in the queue. */
  public enum Reason {
    /** Its verdict is review. */
    VERDICT,
    /** Only one arm of a trial detected it. */
    DISAGREEMENT,
    /** It was drawn whatever any model said, so labels of these measure each model fairly. */
    SAMPLE
  }

  public Reviews(Database database, int samplePercent) {
    this.database = database;
    this.samplePercent = samplePercent;
    salt =
        database
            .read(sql -> Memory.recall(sql, "salt"))
            .orElseGet(() -> Long.toString(new SecureRandom().nextLong()));
    database.write(sql -> Memory.change(sql, "salt", salt));
  }

  /** Queues the app of a scan that is being stored, if it is drawn or needs review. */
  public void consider(Sql sql, Scan scan) {
    scan.app()
        .ifPresent(
            sha256 -> {
              if (isDrawn(sha256)) {
                add(sql, scan.id(), sha256, Reason.SAMPLE);
              } else if (scan.digest().verdict() == Verdict.REVIEW) {
                add(sql, scan.id(), sha256, Reason.VERDICT);
              }
            });
  }

  /** Each app has one chance, however often it is scanned, and its author cannot work out which. */
  boolean isDrawn(String sha256) {
    return Long.remainderUnsigned(
            HexFormat.fromHexDigitsToLong(Sha256.of((salt + sha256).getBytes(UTF_8)), 0, 16), 100)
        < samplePercent;
  }

  /** Queues an app on which the arms disagree. */
  public void addDisputed(ScanId scan, String sha256) {
    database.write(sql -> add(sql, scan, sha256, Reason.DISAGREEMENT));
  }

  private static void add(Sql sql, ScanId scan, String sha256, Reason reason) {
    sql.update(
        """
        INSERT INTO review SELECT ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM label WHERE sha256 = ?2)
        ON CONFLICT (sha256) DO UPDATE SET seq = max(seq, ?1), reason = iif(reason = 'VERDICT', ?3, reason)
        """,
        scan.seq(),
        sha256,
        reason);
  }

  /** Takes an app out without a label. It returns whether it was there. */
  public boolean dismiss(String sha256) {
    AtomicBoolean found = new AtomicBoolean();
    database.write(sql -> found.set(sql.update("DELETE FROM review WHERE sha256 = ?", sha256) > 0));
    return found.get();
  }

  /** Some of the queue, each app as the summary of its scan with the key {@code queued}. */
  public Page<Map<String, Object>> page(Optional<Reason> reason, Page.Request page) {
    return page.of(
        database.read(
            sql ->
                sql.list(
                    "SELECT reason,"
                        + Summary.COLUMNS
                        + "FROM review JOIN scan USING (seq) JOIN report USING (seq) "
                        + "WHERE reason = ifnull(?, reason) AND seq < ? ORDER BY seq DESC LIMIT ?",
                    row -> {
                      Map<String, Object> item = Summary.of(row);
                      item.put("queued", row.constant(Reason.class, "reason"));
                      return new Page.Keyed<>(row.number("seq"), item);
                    },
                    reason,
                    page.before(),
                    page.rows())));
  }

  /** How many apps wait. */
  public long size() {
    return database.read(sql -> sql.number("SELECT count(*) AS n FROM review"));
  }
}
