package amd.server;

import amd.server.history.ScanId;
import amd.server.store.Database;
import amd.server.upload.Job;
import amd.server.upload.Uploads;
import amd.server.wire.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Deletes uploads and scans when their time is up, a few in each transaction.
 *
 * @param listeners the names of those that are configured, for which a scan is kept until it has
 *     arrived
 */
record Retention(
    Database database,
    Uploads uploads,
    Duration uploadsKept,
    Duration historyKept,
    List<String> listeners) {
  private static final int ROWS_AT_ONCE = 500;

  void expire(Instant now) throws IOException {
    expireScans(ScanId.at(now.minus(historyKept)));
    expireUploads(ScanId.at(now.minus(uploadsKept)));
  }

  /** One whose upload still has facts that a label lacks waits for them. */
  private void expireScans(ScanId cutoff) {
    AtomicInteger deleted = new AtomicInteger(ROWS_AT_ONCE);
    while (deleted.get() == ROWS_AT_ONCE && !Thread.currentThread().isInterrupted()) {
      database.write(
          sql ->
              deleted.set(
                  sql.update(
                      """
          DELETE FROM scan WHERE seq IN (
            SELECT seq FROM scan WHERE seq < ?
            AND NOT EXISTS (SELECT 1 FROM outbox WHERE outbox.seq = scan.seq AND listener IN (SELECT value FROM json_each(?)))
            AND NOT EXISTS (SELECT 1 FROM label WHERE label.sha256 = scan.sha256 AND facts_due)
            LIMIT ?)
          """,
                      cutoff.seq(),
                      Json.of(listeners),
                      ROWS_AT_ONCE)));
    }
  }

  /** That of an app in the review queue stays, so that its label can keep its facts. */
  private void expireUploads(ScanId cutoff) throws IOException {
    for (int found = ROWS_AT_ONCE;
        found == ROWS_AT_ONCE && !Thread.currentThread().isInterrupted(); ) {
      List<Job> jobs =
          database.read(
              sql ->
                  sql.list(
                      """
          SELECT * FROM job WHERE done AND seq < ? AND seq NOT IN (SELECT seq FROM review)
          AND NOT EXISTS (SELECT 1 FROM label WHERE label.sha256 = job.sha256 AND facts_due) LIMIT ?
          """,
                      Job::of,
                      cutoff.seq(),
                      ROWS_AT_ONCE));
      uploads.delete(jobs);
      found = jobs.size();
    }
  }
}
