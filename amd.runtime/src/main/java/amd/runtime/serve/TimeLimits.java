package amd.runtime.serve;

import amd.api.sample.Feed;
import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.stage.Moment;
import amd.runtime.config.RuntimeSettings;
import amd.runtime.lease.Hold;
import amd.runtime.scan.Attempt;
import amd.runtime.scan.Provided;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Runs a scan within its limits. The scan moves to another thread only if it has a deadline, reads
 * so much that it could pass its limit, or runs code that did not come with AMD. The move leaves a
 * core idle for a tenth of a usual app's scan.
 */
final class TimeLimits implements AutoCloseable {
  /** The limits on unpacking keep the work for so much of an app far below a second. */
  private static final long SAFE_BYTES_PER_SECOND = 1 << 16;

  private final ExecutorService workers = Executors.newCachedThreadPool(Threads.named("amd-scan"));
  private final RuntimeSettings settings;

  TimeLimits(RuntimeSettings settings) {
    this.settings = settings;
  }

  /** A call that is given up on keeps its share of the hold until it really ends. */
  Report scan(Lineup lineup, ScanRequest request, Consumer<Moment> moments, Hold hold) {
    boolean trusted = lineup.isBuiltIn() && request.deadline().isEmpty();
    if ((trusted && isSmall(request.input())) || request.input().facet(Feed.class).isPresent()) {
      return lineup.scan(request, moments, new Attempt(Set.of()));
    }
    long start = System.nanoTime();
    long allowed = TimeUnit.NANOSECONDS.convert(request.deadline().orElse(settings.scanLimit()));
    long limit = trusted ? Long.MAX_VALUE : settings.stageLimit().toNanos();
    Set<Provided<?>> overdue = new HashSet<>();
    while (true) {
      Attempt attempt = new Attempt(overdue);
      FutureTask<Report> task = new FutureTask<>(() -> lineup.scan(request, moments, attempt));
      start(task, hold.share());
      Optional<Report> report =
          await(
              task,
              () -> Math.min(allowed - (System.nanoTime() - start), limit - attempt.turnNanos()));
      if (report.isPresent()) {
        return report.get();
      }
      Optional<Provided<?>> culprit = attempt.abandon();
      task.cancel(true);
      if (Thread.currentThread().isInterrupted()) {
        return timedOut(lineup, request, "the scan was interrupted");
      }
      if (System.nanoTime() - start >= allowed) {
        return timedOut(
            lineup,
            request,
            request.deadline().isPresent()
                ? "the scan passed its deadline of "
                    + TimeUnit.NANOSECONDS.toMillis(allowed)
                    + " ms"
                : "its time is past the limit of "
                    + TimeUnit.NANOSECONDS.toSeconds(allowed)
                    + " s; to raise it, set runtime.scanTimeoutSeconds in --config");
      }
      // The abandoned call still has the open app, so the other stages start again without it.
      if (culprit.isEmpty() || !overdue.add(culprit.get())) {
        return timedOut(lineup, request, "reading it took longer than runtime.stageTimeoutSeconds");
      }
    }
  }

  private boolean isSmall(Input input) {
    long seconds = settings.scanLimit().toSeconds();
    return input.recordings().isEmpty()
        && input
            .file()
            .map(Path::toFile)
            .map(file -> file.length() / SAFE_BYTES_PER_SECOND < seconds && !file.isDirectory())
            .orElse(true);
  }

  private void start(Runnable task, Hold share) {
    workers.execute(
        () -> {
          try (share) {
            task.run();
          }
        });
  }

  private static Optional<Report> await(Future<Report> task, LongSupplier nanosLeft) {
    for (long left = nanosLeft.getAsLong(); left > 0; left = nanosLeft.getAsLong()) {
      try {
        return Optional.of(task.get(left, TimeUnit.NANOSECONDS));
      } catch (TimeoutException e) {
        // Another stage may have begun its turn meanwhile.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      } catch (ExecutionException e) {
        throw new IllegalStateException("the scan failed", e.getCause());
      }
    }
    return Optional.empty();
  }

  private static Report timedOut(Lineup lineup, ScanRequest request, String cause) {
    return lineup.pipeline().unfinished(request, new Problem(Problem.TIMEOUT, cause));
  }

  @Override
  public void close() {
    Threads.stop(workers);
  }
}
