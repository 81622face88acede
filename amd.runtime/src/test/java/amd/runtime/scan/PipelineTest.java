package amd.runtime.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import amd.api.sample.AppComponent;
import amd.api.sample.Channel;
import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import amd.api.scan.StageResult;
import amd.api.scan.StageResult.Outcome;
import amd.api.scan.Verdict;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.Lineage;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import amd.runtime.inspect.Extractors;
import amd.runtime.inspect.LazyInspection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PipelineTest {
  private static final Stage CLEARS = sample -> Assessment.Scored.of(0.01, new Detail.Cleared());
  private static final Stage THROWS =
      sample -> {
        throw new NoClassDefFoundError("gone");
      };
  private static final Fusion HIGHEST =
      all ->
          new Fused(
              all.stream().mapToDouble(c -> c.scored().score()).max().orElseThrow(),
              Fused.Method.SCORES);
  private static final Input PLAIN = with();

  private static Stage scores(double score) {
    return sample -> Assessment.Scored.of(score);
  }

  private static Input with(Object... facets) {
    return Input.facts("app", List.of(facets));
  }

  private static <S> Provided<S> provided(Class<S> type, String role, S service) {
    return new Provided<>(
        type,
        service,
        role,
        new Provided.Origin("bundle." + role, "1.0.0", true),
        new ModelInfo(service.toString(), OptionalDouble.empty()));
  }

  private static Pipeline pipeline(Map<String, Stage> stages, Fusion... fusions) {
    List<Provided<?>> services = new ArrayList<>();
    stages.forEach((role, stage) -> services.add(provided(Stage.class, role, stage)));
    Stream.of(fusions).forEach(fusion -> services.add(provided(Fusion.class, "fusion", fusion)));
    return new Pipeline(services);
  }

  private static Report scan(Pipeline pipeline, Input input, boolean full) {
    return pipeline.scan(
        new ScanRequest(input, full),
        new LazyInspection(input, new Extractors(List.of()), () -> {}),
        moment -> {},
        new Attempt(Set.of()));
  }

  private static Report scan(Map<String, Stage> stages, Input input) {
    return scan(pipeline(stages, HIGHEST), input, false);
  }

  @ParameterizedTest
  @CsvSource({
    "0.95, BLOCK, BLOCK, BLOCK",
    "0.949, REVIEW, REVIEW, REVIEW",
    "0.7, REVIEW, REVIEW, REVIEW",
    "0.699, MONITOR, UNKNOWN, MONITOR",
    "0.5, MONITOR, UNKNOWN, MONITOR",
    "0.499, ALLOW, UNKNOWN, MONITOR"
  })
  void theVerdictIsTheFirstThatFits(
      double score, Verdict plain, Verdict withProblem, Verdict tampered) {
    Map<String, Stage> stages = Map.of("static", scores(score));

    assertThat(scan(stages, PLAIN).verdict()).isEqualTo(plain);
    assertThat(
            scan(stages, PLAIN.withProblems(List.of(new Problem("unreadable", "a part"))))
                .verdict())
        .isEqualTo(withProblem);
    assertThat(scan(stages, with(new Packaging(List.of("a sign"), List.of()))).verdict())
        .isEqualTo(tampered);
  }

  @Test
  void theEarlyExitSkipsTheStaticRoleOnlyAndNotInAFullScan() {
    Pipeline pipeline =
        pipeline(Map.of("another", scores(0.1), "static", scores(0.8), "screen", CLEARS), HIGHEST);

    assertThat(scan(pipeline, PLAIN, false).stages())
        .extracting(result -> result.stage().role(), StageResult::outcome)
        .containsExactly(
            tuple("screen", Outcome.SCORED),
            tuple("static", Outcome.SKIPPED),
            tuple("another", Outcome.SCORED));
    assertThat(scan(pipeline, PLAIN, true).verdict()).isEqualTo(Verdict.REVIEW);
  }

  private static Provided<Stage> trained(String role, String training, double score) {
    return new Provided<>(
        Stage.class,
        scores(score),
        role,
        new Provided.Origin("b", "1", true),
        new ModelInfo(
            role + training,
            OptionalDouble.empty(),
            Optional.of(
                new Lineage(training, Set.of("android.permission.OLD"), List.of(), List.of()))));
  }

  @Test
  void treesServeOnlyBesideTheStaticModelOfTheirTraining() {
    Pipeline pipeline =
        new Pipeline(
            List.of(trained("trees", "b", 0), trained("static", "a", 0), trained("trees", "a", 0)));
    Pipeline replaced =
        new Pipeline(
            List.of(
                provided(Stage.class, "static", scores(0)),
                trained("static", "a", 0),
                trained("trees", "a", 0)));

    assertThat(pipeline.describe())
        .filteredOn(StageInfo::serving)
        .extracting(info -> info.model().id())
        .containsExactly("statica", "treesa");
    assertThat(replaced.describe())
        .filteredOn(StageInfo::serving)
        .extracting(StageInfo::role)
        .containsExactly("static");
  }

  @Test
  void androidsPermissionsThatTheTrainingLackedAreNamed() {
    Input app =
        with(
            Manifest.of(
                Optional.of(
                    Set.of("android.permission.OLD", "android.permission.NEW", "com.example.OWN")),
                Optional.empty()));

    assertThat(
            scan(new Pipeline(List.of(trained("static", "a", 0))), app, false)
                .stages()
                .get(0)
                .unfamiliar())
        .containsExactly("android.permission.NEW");
  }

  static Stream<Object> neverCleared() {
    AppComponent admin =
        new AppComponent(
            AppComponent.Kind.RECEIVER,
            "a.B",
            true,
            Optional.of("android.permission.BIND_DEVICE_ADMIN"));
    return Stream.of(
        new Packaging(List.of("a sign"), List.of()),
        new Packaging(List.of(), List.of("assets/a")),
        Manifest.of(
            Optional.of(Set.of("android.permission.REQUEST_INSTALL_PACKAGES")), Optional.empty()),
        Manifest.of(
            Optional.empty(),
            Optional.of(Set.of("android.accessibilityservice.AccessibilityService"))),
        new Manifest(
            Optional.empty(),
            OptionalLong.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Map.of(),
            Optional.of(List.of(admin))));
  }

  @ParameterizedTest
  @MethodSource("neverCleared")
  void anAppThatHidesOrHoldsAPowerIsNeverCleared(Object facet) {
    assertThat(scan(Map.of("screen", CLEARS, "static", scores(0.8)), with(facet)).verdict())
        .isEqualTo(Verdict.REVIEW);
  }

  @Test
  void aDamagedAppIsNeverCleared() {
    Input damaged = PLAIN.withProblems(List.of(new Problem("unreadable", "a part")));

    assertThat(scan(Map.of("screen", CLEARS, "static", scores(0.8)), damaged).verdict())
        .isEqualTo(Verdict.REVIEW);
  }

  @Test
  void aRecordingThatNoStageJudgedIsACaution() {
    Input recorded = PLAIN.withRecordings(List.of(Path.of("a.strace"), Path.of("a.pcap")));
    Function<Channel, Report> ignoring =
        channel ->
            scan(
                Map.of(
                    "static",
                    scores(0.1),
                    "dynamic",
                    sample ->
                        Assessment.Scored.of(
                            0.1,
                            new Detail.Timeline(List.of(), Optional.empty(), Set.of(channel)))),
                recorded);

    assertThat(ignoring.apply(Channel.THREADS).verdict()).isEqualTo(Verdict.ALLOW);
    assertThat(ignoring.apply(Channel.PACKETS).verdict()).isEqualTo(Verdict.MONITOR);
    assertThat(ignoring.apply(Channel.PACKETS).cautions())
        .containsExactly("no stage could judge its recording of packets");
  }

  static Stream<Stage> failingStages() {
    return Stream.of(THROWS, scores(Double.NaN), scores(-1), sample -> null);
  }

  @ParameterizedTest
  @MethodSource("failingStages")
  void aFailedStageIsANamedProblemAndNotALowScore(Stage failing) {
    Report report = scan(Map.of("screen", scores(0.1), "static", failing), PLAIN);

    assertThat(report.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(report.stages().get(1).outcome()).isEqualTo(Outcome.FAILED);
    assertThat(report.problems())
        .singleElement()
        .satisfies(
            problem -> {
              assertThat(problem.code()).isEqualTo("stage-failed");
              assertThat(problem.message()).contains("bundle.static");
            });
  }

  @Test
  void aMissingOrFailedFusionLeavesNoScore() {
    Map<String, Stage> stages = Map.of("static", scores(0.1));
    Report missing = scan(pipeline(stages), PLAIN, false);
    Report failed =
        scan(pipeline(stages, all -> new Fused(Double.NaN, Fused.Method.SCORES)), PLAIN, false);

    assertThat(List.of(missing, failed))
        .extracting(Report::verdict, Report::score, report -> report.problems().get(0).code())
        .containsExactly(
            tuple(Verdict.UNKNOWN, OptionalDouble.empty(), "stage-missing"),
            tuple(Verdict.UNKNOWN, OptionalDouble.empty(), "stage-failed"));
  }

  @Test
  void whatNoStageCanJudgeIsUnknownWithTheReason() {
    Report report =
        scan(Map.of("static", sample -> new Assessment.Abstained("no permissions")), PLAIN);

    assertThat(report.verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(report.problems())
        .containsExactly(new Problem("not-judged", "no stage could judge it: no permissions"));
  }

  @Test
  void aLeaderTakesOverItsRoleAndChangesThePipelinesId() {
    Pipeline base = pipeline(Map.of("static", scores(0.1)), HIGHEST);
    Pipeline led =
        new Pipeline(
            List.of(
                provided(Stage.class, "static", scores(0.99)),
                provided(Stage.class, "static", scores(0.1)),
                provided(Fusion.class, "fusion", HIGHEST)));

    assertThat(scan(led, PLAIN, false).verdict()).isEqualTo(Verdict.BLOCK);
    assertThat(led.describe()).extracting(StageInfo::serving).containsExactly(true, false, true);
    assertThat(led.id()).isNotEqualTo(base.id());
  }
}
