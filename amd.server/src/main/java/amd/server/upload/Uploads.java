package amd.server.upload;

import amd.api.sample.Input;
import amd.report.PrivateFiles;
import amd.server.history.ScanId;
import amd.server.store.Database;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * The folder of uploaded files. Each is named by its scan and its place in it. It is thread-safe.
 */
public final class Uploads {
  private final Path folder;
  private final Database database;
  private final AtomicLong lastSeq;
  private final long firstSeqOfRun;

  public Uploads(Path folder, Database database) {
    this.folder = folder;
    this.database = database;
    lastSeq =
        new AtomicLong(
            database.read(
                sql ->
                    sql.number(
                        "SELECT max(ifnull((SELECT max(seq) FROM job), 0), ifnull((SELECT max(seq) FROM scan), 0)) AS n")));
    firstSeqOfRun = newId().seq();
  }

  /** An id that is higher than all before it, even if the clock was set back. */
  public ScanId newId() {
    long now = ScanId.at(Instant.now()).seq();
    return new ScanId(lastSeq.updateAndGet(last -> Math.max(last + 1, now)));
  }

  /** Where a part lies. The ending is what the reader of facts goes by. */
  Path path(ScanId id, Input.Kind input, int part) {
    return folder.resolve(
        id + "." + part + (part == 0 && input == Input.Kind.FACTS ? ".jsonl" : ".upload"));
  }

  /** Makes the folder again, if an operator has cleared out the uploads by deleting it. */
  void ensureFolder() throws IOException {
    PrivateFiles.folder(folder);
  }

  /** Where a job's file lies, and then each of its recordings. */
  public List<Path> paths(Job job) {
    return IntStream.range(0, job.parts().size())
        .mapToObj(part -> path(job.id(), job.order().input(), part))
        .toList();
  }

  /** The job of a scan, while its files are kept. */
  public Optional<Job> job(ScanId id) {
    return database.read(sql -> sql.first("SELECT * FROM job WHERE seq = ?", Job::of, id.seq()));
  }

  /** The newest job of an app that has ended, while its files are kept. */
  public Optional<Job> jobOfApp(String sha256) {
    return database.read(
        sql ->
            sql.first(
                "SELECT job.* FROM scan JOIN job USING (seq) WHERE scan.sha256 = ? AND job.input = 'APP' ORDER BY scan.seq DESC LIMIT 1",
                Job::of,
                sha256));
  }

  /**
   * Makes a new job's app another name for the file of an earlier one, if that is kept. So a
   * popular app takes its room once, and the copy is dropped before the disk has had to write it.
   */
  public void share(Job job) throws IOException {
    Optional<Job> earlier = job.app().flatMap(this::jobOfApp);
    if (earlier.isEmpty()) {
      return;
    }
    Path own = paths(job).get(0);
    Path link = folder.resolve(job.id() + ".link");
    try {
      Path kept = paths(earlier.get()).get(0);
      // A loss of power may have cut off a file that was never flushed.
      if (earlier.get().id().seq() < firstSeqOfRun && Files.mismatch(kept, own) >= 0) {
        return;
      }
      Files.createLink(link, kept);
    } catch (IOException goneOrNoMoreLinks) {
      return;
    }
    Files.move(link, own, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Returns once a job's files would outlive a loss of power. */
  public void flush(Job job) throws IOException {
    for (Path file : paths(job)) {
      try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
    // Windows cannot open a folder, and needs no flush of it.
    if (File.separatorChar == '/') {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }

  /** Deletes the files of some jobs that are done, and then the jobs. */
  public void delete(List<Job> jobs) throws IOException {
    for (Job job : jobs) {
      for (Path file : paths(job)) {
        Files.deleteIfExists(file);
      }
    }
    database.write(
        sql -> jobs.forEach(job -> sql.update("DELETE FROM job WHERE seq = ?", job.id().seq())));
  }

  /** Deletes what was still being uploaded when an earlier server died. */
  public void deleteOrphans() throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Optional<ScanId> id = ScanId.parse(String.valueOf(file.getFileName()).split("\\.", 2)[0]);
        if (id.isPresent() && id.get().seq() < firstSeqOfRun && job(id.get()).isEmpty()) {
          Files.deleteIfExists(file);
        }
      }
    }
  }
}
