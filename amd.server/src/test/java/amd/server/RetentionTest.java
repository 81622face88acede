package amd.server;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.scan.Verdict;
import amd.server.history.History;
import amd.server.history.ScanId;
import amd.server.store.Database;
import amd.server.upload.Job;
import amd.server.upload.Uploads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetentionTest {
  private static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

  @TempDir Path folder;
  private Database database;
  private Uploads uploads;
  private int scans;

  @BeforeEach
  void open() throws IOException {
    database = new Database(folder.resolve("test.sqlite"));
    uploads = new Uploads(folder, database);
  }

  @AfterEach
  void close() {
    database.close();
  }

  /** Takes a statement for one more row, with the scan's seq and hash as its values. */
  private Job ended(String... statements) throws IOException {
    Job job = Stored.job(ScanId.at(START.plusSeconds(++scans)), Stored.hash(scans));
    Files.createFile(uploads.paths(job).get(0));
    database.write(
        sql -> {
          job.insert(sql);
          sql.update("UPDATE job SET done = 1 WHERE seq = ?", job.id().seq());
          Stored.scan(job.id(), job.file().sha256(), "a", Verdict.ALLOW).insert(sql);
          Stream.of(statements)
              .forEach(statement -> sql.update(statement, job.id().seq(), job.file().sha256()));
        });
    return job;
  }

  private List<String> keptAfter(Duration time, Job... jobs) throws IOException {
    new Retention(database, uploads, Duration.ofDays(1), Duration.ofDays(90), List.of("webhook"))
        .expire(START.plus(time));
    return Stream.of(jobs)
        .map(
            job ->
                (new History(database).find(job.id()).isPresent() ? "report" : "")
                    + (Files.exists(uploads.paths(job).get(0)) ? "+upload" : ""))
        .toList();
  }

  @Test
  void eachIsKeptForItsTimeAndWhileSomethingNeedsIt() throws IOException {
    Job[] jobs = {
      ended(),
      ended("INSERT INTO review VALUES (?, ?, 'VERDICT')"),
      ended("INSERT INTO label VALUES (?, ?, 1, 'a', 0, NULL, NULL, 1)"),
      ended("INSERT INTO label VALUES (?, ?, 1, 'a', 0, NULL, NULL, 0)"),
      ended("INSERT INTO outbox VALUES (?1, 'webhook', length(?2))"),
      ended("INSERT INTO outbox VALUES (?1, 'syslog', length(?2))")
    };

    assertThat(keptAfter(Duration.ofHours(23), jobs)).containsOnly("report+upload");
    assertThat(keptAfter(Duration.ofDays(2), jobs))
        .containsExactly("report", "report+upload", "report+upload", "report", "report", "report");
    assertThat(keptAfter(Duration.ofDays(91), jobs))
        .containsExactly("", "", "report+upload", "", "report", "");
    assertThat(database.<Long>read(sql -> sql.number("SELECT count(*) AS n FROM label")))
        .isEqualTo(2);
  }

  @Test
  void theUploadOfAScanThatStillWaitsIsNeverDeleted() throws IOException {
    Job job = Stored.job(ScanId.at(START), Stored.hash(1));
    Files.createFile(uploads.paths(job).get(0));
    database.write(job::insert);

    assertThat(keptAfter(Duration.ofDays(999), job)).containsExactly("+upload");
  }
}
