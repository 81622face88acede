package amd.server.queue;

import amd.server.history.Scan;
import amd.server.upload.Job;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** A job without a report yet. The queue's lock guards what changes in it. */
public final class Ticket {
  private final Job job;
  private final CompletableFuture<Scan> report = new CompletableFuture<>();

  /** Its scan and its time limit, once it has started. */
  final List<Future<?>> tasks = new ArrayList<>();

  volatile boolean running;

  /** Whether its end is decided, be it by its scan, its time limit or its caller. */
  boolean settled;

  /** A job in an answer. */
  public record State(String id, String state, Instant received, String submitter, String file) {}

  Ticket(Job job) {
    this.job = job;
  }

  /** What was asked for. */
  public Job job() {
    return job;
  }

  /** Completes when the report is stored, or with a refusal if that must wait for a later time. */
  public CompletableFuture<Scan> report() {
    return report;
  }

  /** Where it stands. */
  public State state() {
    return new State(
        job.id().toString(),
        running ? "running" : "queued",
        job.id().time(),
        job.submitter(),
        job.file().name());
  }

  /** Whether it was running when a server died, and so may have been the cause. */
  boolean isSuspect() {
    return job.starts() > 0;
  }
}
