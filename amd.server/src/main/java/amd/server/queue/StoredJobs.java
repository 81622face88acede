package amd.server.queue;

import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.report.Digest;
import amd.report.ReportJson;
import amd.server.history.Scan;
import amd.server.store.Database;
import amd.server.upload.Job;
import amd.server.upload.Uploads;
import amd.server.wire.Json;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * The book of jobs in the database. A report is committed with its place in the review queue and
 * its notices.
 */
public final class StoredJobs implements JobBook {
  private final Database database;
  private final Uploads uploads;
  private final Followers followers;

  /** What a report gains from the server. */
  private record Envelope(
      String id,
      String state,
      Instant received,
      Instant finished,
      String submitter,
      boolean cached,
      Optional<String> quarantined) {}

  public StoredJobs(Database database, Uploads uploads, Followers followers) {
    this.database = database;
    this.uploads = uploads;
    this.followers = followers;
  }

  @Override
  public List<Job> unfinished() {
    return database.read(sql -> sql.list("SELECT * FROM job WHERE NOT done ORDER BY seq", Job::of));
  }

  @Override
  public void accept(Job job, boolean durable) throws IOException {
    uploads.share(job);
    if (durable) {
      uploads.flush(job);
      database.writeDurably(job::insert);
    } else {
      database.write(job::insert);
    }
  }

  @Override
  public void countStart(Job job, int change) {
    database.write(
        sql ->
            sql.update(
                "UPDATE job SET starts = max(0, starts + ?) WHERE seq = ?",
                change,
                job.id().seq()));
  }

  @Override
  public Scan finish(Job job, Outcome outcome) {
    Report report = outcome.report();
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    boolean cancelled =
        report.problems().stream().anyMatch(problem -> problem.code().equals(Problem.CANCELLED));
    Envelope envelope =
        new Envelope(
            job.id().toString(),
            cancelled ? "cancelled" : "done",
            job.id().time(),
            now,
            job.submitter(),
            outcome.cached(),
            followers.isolate(uploads.paths(job).get(0), report));
    Scan scan =
        new Scan(
            job.id(),
            job.submitter(),
            Digest.of(
                Optional.of(envelope.id()),
                now,
                report,
                Json.joined(envelope, ReportJson.of(report))));

    database.write(
        sql -> {
          sql.update("UPDATE job SET done = 1 WHERE seq = ?", job.id().seq());
          scan.insert(sql);
          followers.within(sql, scan);
        });
    followers.after(scan, outcome);
    return scan;
  }
}
