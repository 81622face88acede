package amd.runtime.scan;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Checksum;
import amd.api.sample.Inspection;
import amd.api.sample.Manifest;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageResult;
import amd.api.scan.StageResult.Outcome;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;

/** One run of a pipeline. It is the one place that guards against stages and fusion. */
final class Scan {
  private final Pipeline pipeline;
  private final ScanRequest request;
  private final Inspection sample;
  private final List<StageResult> results = new ArrayList<>();
  private final List<Contribution> contributions = new ArrayList<>();
  private final List<Problem> failures = new ArrayList<>();
  private boolean cleared;

  Scan(Pipeline pipeline, ScanRequest request, Inspection sample) {
    this.pipeline = pipeline;
    this.request = request;
    this.sample = sample;
  }

  Report run() {
    // Asked for first, so that the time of a stage is not the time of the manifest.
    Optional<String> sha256 = sample.facet(Checksum.class).map(Checksum::sha256);
    Optional<String> packageName = sample.facet(Manifest.class).flatMap(Manifest::packageName);
    List<String> tampering =
        sample.facet(Packaging.class).map(Packaging::tampering).orElse(List.of());

    for (Provided<Stage> stage : pipeline.serving()) {
      results.add(
          cleared && stage.name().equals(Stage.STATIC)
              ? unscored(stage, Outcome.SKIPPED, "the screen cleared the app", 0)
              : call(stage));
    }
    if (!cleared && !pipeline.serves(Stage.STATIC)) {
      failures.add(new Problem(Problem.STAGE_MISSING, "no stage serves the static role"));
    }
    Optional<Fused> fused = contributions.isEmpty() ? Optional.empty() : fuse();
    List<Problem> problems = new ArrayList<>(sample.problems());
    problems.addAll(failures);
    if (fused.isEmpty() && problems.isEmpty()) {
      problems.add(new Problem(Problem.NOT_JUDGED, "no stage could judge it: " + lastReason()));
    }
    return new Report(
        sample.name(),
        request.input().kind(),
        sha256,
        packageName,
        Policy.verdict(fused, problems, tampering),
        fused,
        pipeline.id(),
        results,
        tampering,
        problems);
  }

  private StageResult call(Provided<Stage> stage) {
    long start = System.nanoTime();
    Assessment assessment;
    try {
      assessment = requireNonNull(stage.service().assess(sample), "it returned null");
    } catch (Throwable failure) {
      fail(stage, failure);
      return unscored(stage, Outcome.FAILED, failure.toString(), microsSince(start));
    }
    long micros = microsSince(start);
    if (assessment instanceof Assessment.Abstained abstained) {
      return unscored(stage, Outcome.ABSTAINED, String.valueOf(abstained.reason()), micros);
    }
    Assessment.Scored scored = (Assessment.Scored) assessment;
    contributions.add(new Contribution(stage.name(), stage.model(), scored));
    if (stage.name().equals(Stage.SCREEN) && !request.full()) {
      cleared =
          scored.details().stream().anyMatch(Detail.Cleared.class::isInstance)
              && EarlyExit.isOpenTo(sample);
    }
    return new StageResult(
        stage.info(true),
        Outcome.SCORED,
        OptionalDouble.of(scored.score()),
        Optional.empty(),
        micros);
  }

  private Optional<Fused> fuse() {
    Optional<Provided<Fusion>> fusion = pipeline.fusion();
    if (fusion.isEmpty()) {
      failures.add(new Problem(Problem.STAGE_MISSING, "no fusion is installed"));
      return Optional.empty();
    }
    try {
      return Optional.of(fusion.get().service().fuse(List.copyOf(contributions)));
    } catch (Throwable failure) {
      fail(fusion.get(), failure);
      return Optional.empty();
    }
  }

  private void fail(Provided<?> culprit, Throwable failure) {
    failures.add(
        new Problem(
            Problem.STAGE_FAILED,
            culprit.bundle() + " failed in the role " + culprit.name() + ": " + failure));
  }

  private String lastReason() {
    return results.get(results.size() - 1).reason().orElseThrow();
  }

  private static StageResult unscored(
      Provided<Stage> stage, Outcome outcome, String reason, long micros) {
    return new StageResult(
        stage.info(true), outcome, OptionalDouble.empty(), Optional.of(reason), micros);
  }

  private static long microsSince(long startNanos) {
    return TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos);
  }
}
