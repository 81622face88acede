package amd.runtime.serve;

import amd.api.rollout.Comparison;
import amd.api.rollout.Traffic;
import amd.api.sample.Checksum;
import amd.api.sample.Feed;
import amd.api.sample.Inspection;
import amd.api.scan.Report;
import amd.api.scan.Sandbox;
import amd.api.scan.ScanRequest;
import amd.api.stage.Moment;
import amd.runtime.compare.Observation;
import amd.runtime.compare.Scorecard;
import amd.runtime.config.RuntimeSettings;
import amd.runtime.lease.Hold;
import amd.runtime.sandbox.SecondLook;
import java.nio.file.Files;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gives a scan to the arm that decides it, and afterwards to the other, on a thread of its own. */
final class Router implements AutoCloseable {
  /**
   * Each waiting scan holds its input and a lease. Past this many, they are dropped and counted.
   */
  private static final int MAX_WAITING = 256;

  private final TimeLimits limits;
  private final ExecutorService mirror =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_WAITING),
          Threads.named("amd-shadow"));

  Router(RuntimeSettings settings) {
    limits = new TimeLimits(settings);
  }

  Report scan(Services services, ScanRequest request, Consumer<Moment> moments, Hold hold) {
    Optional<Trial> trial = services.trial().filter(each -> each.scorecard().breach().isEmpty());
    return trial.isEmpty() || request.input().facet(Feed.class).isPresent()
        ? decide(services.stable(), request, moments, hold)
        : scanOnTrial(trial.get(), services, request, moments, hold);
  }

  private Report scanOnTrial(
      Trial trial, Services services, ScanRequest request, Consumer<Moment> moments, Hold hold) {
    boolean split = trial.traffic().mode() == Traffic.Mode.SPLIT;
    ScanRequest hashed = split ? withChecksum(services.stable(), request) : request;
    boolean candidate =
        split
            && trial.decides(
                hashed
                    .input()
                    .facet(Checksum.class)
                    .map(Checksum::sha256)
                    .orElse(request.input().name()));
    Observation decided =
        Observation.of(
            candidate,
            () ->
                decide(
                    candidate ? services.candidate() : services.stable(), hashed, moments, hold));
    trial.scorecard().addDecided(decided);
    // The sandbox runs an app once, so the other arm would see less of it.
    if ((candidate || !split) && !decided.report().sandboxed()) {
      mirror(
          new Second(
              candidate ? services.stable() : services.candidate(),
              hashed.explained(false),
              decided,
              trial.scorecard(),
              hold.share(),
              limits));
    }
    return decided
        .report()
        .stamped(Optional.of(candidate ? trial.id() : Comparison.STABLE), request.reference());
  }

  private Report decide(Lineup lineup, ScanRequest request, Consumer<Moment> moments, Hold hold) {
    Optional<Sandbox> sandbox =
        request.deadline().isPresent() ? Optional.empty() : lineup.sandbox();
    return sandbox.isPresent()
        ? SecondLook.scan(request, sandbox.get(), each -> limits.scan(lineup, each, moments, hold))
        : limits.scan(lineup, request, moments, hold);
  }

  private static ScanRequest withChecksum(Lineup lineup, ScanRequest request) {
    try (Inspection sample = lineup.open(request.input(), () -> {})) {
      return sample
          .facet(Checksum.class)
          .map(checksum -> request.with(request.input().with(Checksum.class, checksum)))
          .orElse(request);
    }
  }

  private void mirror(Second second) {
    try {
      mirror.execute(second);
    } catch (RejectedExecutionException full) {
      second.drop();
    }
  }

  /** The scan by the arm that did not decide. */
  private record Second(
      Lineup lineup,
      ScanRequest request,
      Observation first,
      Scorecard scorecard,
      Hold share,
      TimeLimits limits)
      implements Runnable {
    @Override
    public void run() {
      try (share) {
        Observation second =
            Observation.of(
                !first.candidate(), () -> limits.scan(lineup, request, moment -> {}, share));
        if (inputIsGone(second.report()) || Thread.currentThread().isInterrupted()) {
          scorecard.addDropped();
        } else {
          scorecard.addSecond(first, second);
        }
      }
    }

    /** The caller may have deleted or replaced its files since it got the report. */
    private boolean inputIsGone(Report report) {
      return (report.sha256().isPresent()
              && first.report().sha256().isPresent()
              && !report.sha256().equals(first.report().sha256()))
          || !Stream.concat(request.input().file().stream(), request.input().recordings().stream())
              .allMatch(Files::exists);
    }

    void drop() {
      scorecard.addDropped();
      share.close();
    }
  }

  @Override
  public void close() {
    Threads.stop(mirror).forEach(waiting -> ((Second) waiting).drop());
    limits.close();
  }
}
