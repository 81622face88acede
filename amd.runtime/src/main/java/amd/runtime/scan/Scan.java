package amd.runtime.scan;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Checksum;
import amd.api.sample.Foreign;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.api.scan.Explanation;
import amd.api.scan.Listing;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageResult;
import amd.api.scan.StageResult.Outcome;
import amd.api.scan.Verdict;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.Lineage;
import amd.api.stage.LiveStage;
import amd.api.stage.Moment;
import amd.api.stage.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of a pipeline. It is the one place that guards against stages and fusion. */
final class Scan {
  private final Pipeline pipeline;
  private final ScanRequest request;
  private final Inspection sample;
  private final Consumer<Moment> moments;
  private final Attempt attempt;
  private final List<StageResult> results = new ArrayList<>();
  private final List<Contribution> contributions = new ArrayList<>();
  private final List<Problem> failures = new ArrayList<>();

  Scan(
      Pipeline pipeline,
      ScanRequest request,
      Inspection sample,
      Consumer<Moment> moments,
      Attempt attempt) {
    this.attempt = attempt;
    this.pipeline = pipeline;
    this.request = request;
    this.sample = sample;
    this.moments = moments;
  }

  Report run() {
    // Asked for first, so that the time of a stage is not the time of the manifest.
    Optional<String> sha256 = sample.facet(Checksum.class).map(Checksum::sha256);
    Optional<String> packageName = sample.facet(Manifest.class).flatMap(Manifest::packageName);
    List<String> tampering =
        sample.facet(Packaging.class).map(Packaging::tampering).orElse(List.of());

    List<Nested.Part> nested = sample.facet(Nested.class).map(Nested::parts).orElse(List.of());
    runStages();
    Optional<Fused> fused = contributions.isEmpty() ? Optional.empty() : fuse();
    // An archive of apps has nothing of its own to judge, unless that is a recording.
    boolean onlyHolds =
        !nested.isEmpty() && packageName.isEmpty() && !Coverage.isRecorded(request.input());
    if (fused.isEmpty() && failures.isEmpty() && sample.problems().isEmpty() && !onlyHolds) {
      failures.add(notJudged());
    }
    Optional<Explanation> explanation =
        request.explain() && fused.isPresent()
            ? Witnesses.explain(pipeline, sample, contributions, attempt)
            : Optional.empty();
    List<Report> parts = new ArrayList<>();
    boolean sound = failures.isEmpty();
    for (Nested.Part part : nested) {
      Report report = scanPart(part);
      parts.add(report);
      sound &= report.problems().isEmpty() && report.tampering().isEmpty();
    }
    Optional<Listing> listing = pipeline.policy().listing(sample, request.input(), sound);
    List<Problem> problems = new ArrayList<>(sample.problems());
    problems.addAll(failures);
    List<String> cautions = fused.isPresent() ? cautions(fused.get()) : List.of();
    Verdict verdict =
        listing.isPresent()
            ? listing.get().verdict()
            : pipeline
                .policy()
                .verdict(fused, problems, !tampering.isEmpty() || !cautions.isEmpty());
    Report own =
        new Report(
            sample.name(),
            request.input().kind(),
            sha256,
            packageName,
            verdict,
            fused,
            pipeline.id(),
            results,
            Coverage.names(request.input()),
            false,
            cautions,
            tampering,
            problems,
            List.of(),
            listing,
            explanation,
            Optional.empty(),
            request.reference());
    return Whole.of(own, parts);
  }

  private List<String> cautions(Fused fused) {
    List<String> cautions = new ArrayList<>(fused.cautions());
    cautions.addAll(Coverage.cautions(request.input(), sample, results, contributions));
    List<String> unopened = sample.facet(Nested.class).map(Nested::unopened).orElse(List.of());
    if (!unopened.isEmpty()) {
      cautions.add(
          "an archive in it cannot be opened, and may hold code: "
              + unopened.get(0)
              + (unopened.size() > 1 ? ", and " + (unopened.size() - 1) + " more" : ""));
    }
    return cautions;
  }

  /** Whatever is hidden in an app is never cleared by the screen. */
  private Report scanPart(Nested.Part part) {
    try (Inspection inner = sample.open(part)) {
      return new Scan(
              pipeline,
              new ScanRequest(part.input(), true).explained(request.explain()),
              inner,
              moment -> {},
              attempt)
          .run();
    }
  }

  private Problem notJudged() {
    String role = request.input().kind() == Input.Kind.RECORDING ? Stage.DYNAMIC : Stage.STATIC;
    Optional<Foreign> foreign = sample.facet(Foreign.class);
    Stream<String> ofPlugins =
        results.stream()
            .filter(result -> !Pipeline.FIRST_ROLES.contains(result.stage().role()))
            .flatMap(
                result -> result.reason().map(why -> result.stage().role() + ": " + why).stream());
    String reasons =
        Stream.concat(
                Coverage.reason(results, role).filter(why -> foreign.isEmpty()).stream(), ofPlugins)
            .collect(Collectors.joining("; "));
    return new Problem(
        Problem.NOT_JUDGED,
        "no stage could judge "
            + foreign.map(file -> "this " + file.format()).orElse("it")
            + (reasons.isEmpty() ? "" : ": " + reasons));
  }

  /** Notes the permissions that came after a model's training, whether or not it ran. */
  private StageResult withUnfamiliar(StageResult result) {
    Set<String> known = result.stage().model().lineage().map(Lineage::known).orElse(Set.of());
    List<String> unfamiliar = new ArrayList<>();
    for (String name :
        sample.facet(Manifest.class).flatMap(Manifest::permissions).orElse(Set.of())) {
      if (!known.contains(name) && name.startsWith(Lineage.ANDROID_PERMISSION)) {
        unfamiliar.add(name);
      }
    }
    Collections.sort(unfamiliar);
    return known.isEmpty() || unfamiliar.isEmpty()
        ? result
        : result.with(new Detail.Unfamiliar(unfamiliar));
  }

  /** The static role runs last, since what the others find decides whether it can be skipped. */
  private void runStages() {
    for (Provided<Stage> stage : pipeline.serving()) {
      if (!stage.name().equals(Stage.STATIC)) {
        results.add(call(stage));
      }
    }
    boolean cleared = isCleared();
    Optional<Provided<Stage>> deep = pipeline.serving(Stage.STATIC);
    if (deep.isPresent()) {
      results.add(
          pipeline.serving(Stage.SCREEN).isPresent() ? 1 : 0,
          withUnfamiliar(
              cleared
                  ? unscored(deep.get(), Outcome.SKIPPED, "the screen cleared the app", 0)
                  : call(deep.get())));
    } else if (!cleared && request.input().kind() != Input.Kind.RECORDING) {
      failures.add(new Problem(Problem.STAGE_MISSING, "no stage serves the static role"));
    }
    if (Coverage.isRecorded(request.input())
        && !Coverage.isJudged(contributions)
        && pipeline.serving(Stage.DYNAMIC).isEmpty()) {
      failures.add(new Problem(Problem.STAGE_MISSING, "no stage serves the dynamic role"));
    }
  }

  /** Fusion weighs a judged trace against the static stage, so such an app is never cleared. */
  private boolean isCleared() {
    return !request.full()
        && pipeline.policy().allowsEarlyExit()
        && !contributions.isEmpty()
        && contributions.get(0).role().equals(Stage.SCREEN)
        && contributions.get(0).scored().detail(Detail.Cleared.class).isPresent()
        && !Coverage.isJudged(contributions)
        && EarlyExit.isOpenTo(sample);
  }

  private Assessment assess(Provided<Stage> stage) {
    return stage.name().equals(Stage.DYNAMIC) && stage.service() instanceof LiveStage live
        ? live.follow(sample, moments)
        : stage.service().assess(sample);
  }

  private StageResult call(Provided<Stage> stage) {
    Optional<String> barred = bar(stage);
    if (barred.isPresent()) {
      return unscored(stage, Outcome.FAILED, barred.get(), 0);
    }
    long start = System.nanoTime();
    Assessment assessment;
    try {
      assessment = requireNonNull(assess(stage), "it returned null");
    } catch (Throwable failure) {
      fail(stage, failure);
      return unscored(stage, Outcome.FAILED, failure.toString(), microsSince(start));
    }
    long micros = microsSince(start);
    if (assessment instanceof Assessment.Abstained abstained) {
      return new StageResult(
          stage.info(true),
          Outcome.ABSTAINED,
          OptionalDouble.empty(),
          Optional.of(String.valueOf(abstained.reason())),
          abstained.details(),
          micros);
    }
    Assessment.Scored scored = (Assessment.Scored) assessment;
    contributions.add(new Contribution(stage.name(), stage.model(), scored));

    return new StageResult(
        stage.info(true),
        Outcome.SCORED,
        OptionalDouble.of(scored.score()),
        Optional.empty(),
        scored.details(),
        micros);
  }

  private Optional<Fused> fuse() {
    Optional<Provided<Fusion>> fusion = pipeline.fusion();
    if (fusion.isEmpty()) {
      failures.add(new Problem(Problem.STAGE_MISSING, "no fusion is installed"));
      return Optional.empty();
    }
    if (bar(fusion.get()).isPresent()) {
      return Optional.empty();
    }
    try {
      return Optional.of(fusion.get().service().fuse(List.copyOf(contributions)));
    } catch (Throwable failure) {
      fail(fusion.get(), failure);
      return Optional.empty();
    }
  }

  /** Starts a service's turn, or says why it gets none. */
  private Optional<String> bar(Provided<?> service) {
    if (!attempt.isOverdue(service) && !service.health().isSuspended()) {
      attempt.enter(service);
      return Optional.empty();
    }
    String reason =
        attempt.isOverdue(service)
            ? "it took longer than runtime.stageTimeoutSeconds"
            : "it is suspended, since its calls ignore interrupts and pile up";
    failures.add(failure(Problem.TIMEOUT, service, reason));
    return Optional.of(reason);
  }

  private void fail(Provided<?> culprit, Throwable failure) {
    failures.add(failure(Problem.STAGE_FAILED, culprit, failure.toString()));
  }

  private static Problem failure(String code, Provided<?> culprit, String cause) {
    return new Problem(
        code, culprit.origin().bundle() + " failed in the role " + culprit.name() + ": " + cause);
  }

  private static StageResult unscored(
      Provided<Stage> stage, Outcome outcome, String reason, long micros) {
    return new StageResult(
        stage.info(true), outcome, OptionalDouble.empty(), Optional.of(reason), List.of(), micros);
  }

  private static long microsSince(long startNanos) {
    return TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - startNanos);
  }
}
