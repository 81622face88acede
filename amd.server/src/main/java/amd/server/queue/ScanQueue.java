package amd.server.queue;

import amd.api.sample.Problem;
import amd.server.history.Scan;
import amd.server.history.ScanId;
import amd.server.upload.Job;
import amd.server.wire.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs jobs in their order, a few at a time, and gives each exactly one report. Whoever settles a
 * job first writes that: its scan, its time limit or its caller. It is thread-safe.
 */
public final class ScanQueue {
  /** The first crash may have been another job's. */
  private static final int MAX_STARTS = 2;

  private static final long RETRY_MILLIS = 1_000;

  private final JobBook book;
  private final Function<Job, Outcome> judge;
  private final Limits limits;
  private final Consumer<String> troubles;

  /** It has no bound, so that a scan which ignores its interrupt holds a thread and no slot. */
  private final ExecutorService workers = Executors.newCachedThreadPool(Daemons.named("amd-job"));

  private final ScheduledThreadPoolExecutor alarms =
      new ScheduledThreadPoolExecutor(1, Daemons.named("amd-job-alarm"));
  private final Map<ScanId, Ticket> pending = new LinkedHashMap<>();
  private final Deque<Ticket> waiting = new ArrayDeque<>();
  private final Set<Ticket> running = new HashSet<>();
  private int uploading;
  private boolean accepting;
  private boolean dispatching;

  /**
   * Its bounds.
   *
   * @param size how many jobs may wait or be uploaded, besides those that could run
   */
  public record Limits(int threads, int size, Duration scanTime) {}

  /** Takes over the jobs that an earlier run left. None runs before {@link #start}. */
  public ScanQueue(
      JobBook book, Function<Job, Outcome> judge, Limits limits, Consumer<String> troubles) {
    this.book = book;
    this.judge = judge;
    this.limits = limits;
    this.troubles = troubles;
    alarms.setRemoveOnCancelPolicy(true);
    for (Job job : book.unfinished()) {
      if (job.starts() >= MAX_STARTS) {
        book.finish(
            job,
            Outcome.unjudged(
                job,
                Problem.CRASHED,
                "the server died during this scan, and again when it ran alone"));
      } else {
        add(new Ticket(job));
      }
    }
  }

  /** Starts to run jobs, and to take new ones. */
  public synchronized void start() {
    accepting = true;
    dispatching = true;
    dispatch();
  }

  /** Holds a place for an upload that is about to start. It refuses if there is none. */
  public synchronized Place reserve() {
    if (!accepting) {
      throw Refusal.Status.UNAVAILABLE.because("the server is stopping");
    }
    if (uploading + pending.size() >= limits.size() + limits.threads()) {
      throw Refusal.Status.TOO_MANY_REQUESTS.because(
          "the queue is full, with server.queueSize = " + limits.size());
    }
    uploading++;
    return new Place();
  }

  /** A place in the queue. Closing gives it back, unless a job has taken it. */
  public final class Place implements AutoCloseable {
    private boolean held = true;

    private Place() {}

    /** Accepts a job. From when this returns, it gets a report whatever happens to the process. */
    public Ticket submit(Job job, boolean durable) throws IOException {
      book.accept(job, durable);
      Ticket ticket = new Ticket(job);
      synchronized (ScanQueue.this) {
        add(ticket);
        close();
        dispatch();
      }
      return ticket;
    }

    @Override
    public void close() {
      synchronized (ScanQueue.this) {
        uploading -= held ? 1 : 0;
        held = false;
        ScanQueue.this.notifyAll();
      }
    }
  }

  private void add(Ticket ticket) {
    pending.put(ticket.job().id(), ticket);
    waiting.add(ticket);
  }

  /** A suspect runs alone, so that a second crash is its own. */
  private void dispatch() {
    while (dispatching
        && !waiting.isEmpty()
        && running.size() < limits.threads()
        && (running.isEmpty()
            || !(waiting.element().isSuspect() || running.iterator().next().isSuspect()))) {
      Ticket ticket = waiting.remove();
      ticket.running = true;
      running.add(ticket);
      ticket.tasks.add(workers.submit(() -> run(ticket)));
      ticket.tasks.add(
          alarms.schedule(
              () ->
                  abort(
                      ticket,
                      Problem.TIMEOUT,
                      "the scan took longer than server.scanTimeoutSeconds"),
              limits.scanTime().toNanos(),
              TimeUnit.NANOSECONDS));
    }
  }

  private void run(Ticket ticket) {
    Optional<Outcome> outcome =
        persist(
                ticket,
                () -> {
                  book.countStart(ticket.job(), 1);
                  return ticket.job();
                })
            .map(judge);
    if (outcome.isPresent() && settle(ticket, false)) {
      finish(ticket, outcome.get());
    }
  }

  /** Ends a job as cancelled. It returns whether that came before any other end. */
  public boolean cancel(Ticket ticket, String caller) {
    return abort(ticket, Problem.CANCELLED, "the scan was cancelled by " + caller);
  }

  private boolean abort(Ticket ticket, String code, String cause) {
    boolean first = settle(ticket, true);
    if (first) {
      workers.execute(() -> finish(ticket, Outcome.unjudged(ticket.job(), code, cause)));
    }
    return first;
  }

  private synchronized boolean settle(Ticket ticket, boolean interrupt) {
    if (ticket.settled) {
      return false;
    }
    ticket.settled = true;
    if (!ticket.running) {
      waiting.remove(ticket);
    }
    ticket.tasks.forEach(task -> task.cancel(interrupt));
    return true;
  }

  private void finish(Ticket ticket, Outcome outcome) {
    Optional<Scan> scan = persist(ticket, () -> book.finish(ticket.job(), outcome));
    synchronized (this) {
      pending.remove(ticket.job().id());
      running.remove(ticket);
      dispatch();
      notifyAll();
    }
    scan.ifPresent(ticket.report()::complete);
  }

  /**
   * Writes until that works, as on a disk that is full for a while. It gives up only if it is
   * interrupted.
   */
  private <T> Optional<T> persist(Ticket ticket, Supplier<T> write) {
    for (boolean first = true; ; first = false) {
      try {
        return Optional.of(write.get());
      } catch (RuntimeException e) {
        if (first) {
          troubles.accept("scan " + ticket.job().id() + " waits, since " + e.getMessage());
          postpone(ticket, "the server cannot store it now");
        }
      }
      try {
        Thread.sleep(RETRY_MILLIS);
      } catch (InterruptedException stopped) {
        return Optional.empty();
      }
    }
  }

  private static void postpone(Ticket ticket, String cause) {
    ticket
        .report()
        .completeExceptionally(
            Refusal.Status.UNAVAILABLE.because(
                "the scan is accepted, but "
                    + cause
                    + "; ask for /v1/scans/"
                    + ticket.job().id()
                    + " later"));
  }

  /** A job that has no report yet. One that is not here any more has it in the history. */
  public synchronized Optional<Ticket> find(ScanId id) {
    return Optional.ofNullable(pending.get(id));
  }

  /** All jobs that have no report yet, the oldest first. */
  public synchronized List<Ticket> tickets() {
    return List.copyOf(pending.values());
  }

  /**
   * Takes no more jobs, and works off those that it has for a while. The rest run after the next
   * start.
   */
  public void drain(Duration patience) throws InterruptedException {
    synchronized (this) {
      accepting = false;
      long deadline = System.nanoTime() + patience.toNanos();
      while (dispatching && uploading + pending.size() > 0 && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
      dispatching = false;
    }
    List<Ticket> left = tickets().stream().filter(ticket -> settle(ticket, true)).toList();
    alarms.shutdownNow();
    workers.shutdownNow();
    workers.awaitTermination(RETRY_MILLIS, TimeUnit.MILLISECONDS);
    tickets().forEach(ticket -> postpone(ticket, "the server stops before it has ended"));
    left.stream()
        .filter(ticket -> ticket.running)
        .forEach(ticket -> book.countStart(ticket.job(), -1));
  }
}
