package amd.server.notify;

import amd.server.history.Scan;
import amd.server.history.ScanId;
import amd.server.store.Database;
import amd.server.store.Sql;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Carries one listener's reports from the database to it, on a thread of its own, until each has
 * arrived.
 */
public final class Courier implements AutoCloseable {
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long LONGEST_PAUSE_MILLIS = 30_000;

  private final Database database;
  private final Listener listener;
  private final Consumer<String> troubles;
  private final Semaphore news = new Semaphore(0);
  private final Thread thread;
  private boolean complained;

  public Courier(Database database, Listener listener, Consumer<String> troubles) {
    this.database = database;
    this.listener = listener;
    this.troubles = troubles;
    thread = new Thread(this::run, "amd-" + listener.name());
    thread.setDaemon(true);
  }

  /** Starts with what an earlier run left. */
  public void start() {
    thread.start();
  }

  /** The listener's name. */
  public String name() {
    return listener.name();
  }

  /** Posts a report, in the transaction that stores it. */
  public void post(Sql sql, ScanId scan) {
    sql.update("INSERT INTO outbox VALUES (?, ?, ?)", scan.seq(), name(), Instant.now());
  }

  /** Says that a posted report was committed. */
  public void wake() {
    news.release();
  }

  /** How many reports have not arrived. */
  public long backlog() {
    return database.read(
        sql -> sql.number("SELECT count(*) AS n FROM outbox WHERE listener = ?", name()));
  }

  private void run() {
    try {
      for (long pause = FIRST_PAUSE_MILLIS; ; ) {
        news.drainPermits();
        if (tryNext()) {
          pause = FIRST_PAUSE_MILLIS;
        } else {
          Thread.sleep(pause);
          pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
        }
      }
    } catch (InterruptedException stopped) {
      // What has not arrived stays in the outbox for the next start.
    }
  }

  /** Delivers a batch, or waits for one. It returns whether that went well. */
  private boolean tryNext() throws InterruptedException {
    try {
      List<Scan> batch =
          database.read(
              sql ->
                  sql.list(
                      Scan.SELECT
                          + "JOIN outbox USING (seq) WHERE listener = ? ORDER BY due LIMIT ?",
                      Scan::of,
                      name(),
                      listener.batchSize()));
      if (batch.isEmpty()) {
        news.acquire();
      } else {
        deliver(batch);
        complained = false;
      }
      return true;
    } catch (IOException | RuntimeException e) {
      if (!complained && !Thread.currentThread().isInterrupted()) {
        troubles.accept(
            "the "
                + name()
                + " receiver will be tried again: "
                + Objects.toString(e.getMessage(), e.toString()));
      }
      complained = true;
      return false;
    }
  }

  private void deliver(List<Scan> batch) throws IOException, InterruptedException {
    try {
      listener.deliver(batch.stream().map(Scan::digest).toList());
    } catch (IOException e) {
      // To the back, so that a report which the receiver never takes does not stop the others.
      Instant later = Instant.now().plusMillis(1);
      database.write(
          sql ->
              batch.forEach(
                  scan ->
                      sql.update(
                          "UPDATE outbox SET due = ? WHERE seq = ? AND listener = ?",
                          later,
                          scan.id().seq(),
                          name())));
      throw e;
    }
    database.write(
        sql ->
            batch.forEach(
                scan ->
                    sql.update(
                        "DELETE FROM outbox WHERE seq = ? AND listener = ?",
                        scan.id().seq(),
                        name())));
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join(TimeUnit.SECONDS.toMillis(1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
