package amd.server.queue;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Checksum;
import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspector;
import amd.api.sample.Problem;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.server.upload.Job;
import amd.server.upload.Uploads;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/**
 * Scans a job's files, or recalls what the same models and policy said of them. It is thread-safe.
 */
public final class Judge {
  private final Inspector inspector;
  private final Uploads uploads;
  private final AtomicReference<Bench> bench;

  /** A scan takes both at once, so its report can never enter a later cache. */
  private record Bench(Detector detector, VerdictCache cache) {}

  public Judge(Detector detector, Inspector inspector, Uploads uploads) {
    this.inspector = inspector;
    this.uploads = uploads;
    bench = new AtomicReference<>(new Bench(detector, new VerdictCache()));
  }

  /** Scans with a detector that has another policy from now on. */
  public void use(Detector detector) {
    bench.set(new Bench(detector, new VerdictCache()));
  }

  /** Forgets every verdict, since the models have changed. */
  public void forget() {
    bench.updateAndGet(now -> new Bench(now.detector(), new VerdictCache()));
  }

  /** Ends a job. Whatever goes wrong is a problem in its report. */
  public Outcome scan(Job job) {
    Bench now = requireNonNull(bench.get());
    Optional<VerdictCache.Entry> known =
        job.order().cacheable() ? now.cache().find(job) : Optional.empty();
    if (known.isPresent()) {
      Report report = named(known.get().report(), known.get().job(), job);
      return Outcome.atOnce(report.stamped(report.arm(), job.order().reference()), true);
    }
    try {
      CompletableFuture<Boolean> released = new CompletableFuture<>();
      Job.Order order = job.order();
      Report report =
          now.detector()
              .scan(
                  new ScanRequest(
                      input(job),
                      order.full(),
                      order.explain(),
                      Optional.empty(),
                      order.reference(),
                      () -> released.complete(true)));
      if (!Thread.currentThread().isInterrupted()) {
        now.cache().add(job, report);
      }
      return new Outcome(named(report, job, job), false, released);
    } catch (RuntimeException | Error e) {
      return Outcome.unjudged(job, Problem.STAGE_FAILED, "the scan failed: " + e);
    }
  }

  private Input input(Job job) {
    List<Path> paths = uploads.paths(job);
    Path file = paths.get(0);
    Input input =
        switch (job.order().input()) {
          case APP -> Input.app(file).with(Checksum.class, new Checksum(job.file().sha256()));
          case RECORDING -> Input.recording(file);
          case FACTS -> facts(file);
        };
    return input.withRecordings(paths.subList(1, paths.size()));
  }

  private Input facts(Path file) {
    try (Stream<Input> inputs = inspector.read(Found.alone(file)).orElseGet(Stream::empty)) {
      List<Input> first = inputs.limit(2).toList();
      return first.size() == 1 && first.get(0).kind() == Input.Kind.FACTS
          ? first.get(0)
          : Input.unreadable(
              file.toString(),
              Input.Kind.FACTS,
              new Problem(Problem.UNREADABLE, "a scan of facts takes one JSON object"));
    }
  }

  /** Puts the names that a caller gave in place of the paths that were scanned. */
  private Report named(Report report, Job scanned, Job asked) {
    List<Path> paths = uploads.paths(scanned);
    return report.reworded(
        text -> {
          String named = text;
          for (int i = 0; i < paths.size(); i++) {
            named = named.replace(paths.get(i).toString(), asked.parts().get(i).name());
          }
          return named;
        });
  }
}
