package amd.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.internal.CallSites;
import amd.api.internal.Explainer;
import amd.api.sample.ApiCalls;
import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Input;
import amd.api.sample.Sample;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.scan.Explanation;
import amd.api.scan.Explanation.Attribution;
import amd.api.scan.Explanation.Weight;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ShapleyExplainerTest {
  private static final Fusion HIGHEST =
      all ->
          new Fused(
              all.stream().mapToDouble(each -> each.scored().score()).max().orElseThrow(),
              Fused.Method.SCORES);

  private static Stage onCalls(ToDoubleFunction<Set<String>> score) {
    return sample ->
        Assessment.Scored.of(
            score.applyAsDouble(sample.facet(ApiCalls.class).orElseThrow().methods()));
  }

  private static Input calling(int count) {
    return Input.facts(
        "app",
        List.of(
            new ApiCalls(
                IntStream.range(0, count).mapToObj(i -> "c" + i).collect(Collectors.toSet()))));
  }

  /** The stages' roles are their positions. */
  private static Explanation explain(Sample sample, Stage... stages) {
    return new ShapleyExplainer()
        .explain(
            sample,
            IntStream.range(0, stages.length)
                .mapToObj(
                    i ->
                        new Explainer.Witness(
                            stages[i],
                            new Contribution(
                                "" + i,
                                stages[i].model(),
                                (Assessment.Scored) stages[i].assess(sample))))
                .toList(),
            HIGHEST);
  }

  /** In thousandths. */
  private static Map<String, Long> weights(Attribution attribution) {
    return attribution.weights().stream()
        .collect(Collectors.toMap(Weight::name, weight -> Math.round(1000 * weight.weight())));
  }

  @Test
  void fewFeaturesGetTheirExactShapleyValues() {
    // The glove game: one left glove, and two right ones of which either makes the pair.
    Explanation explanation =
        explain(
            calling(4),
            onCalls(
                calls ->
                    calls.contains("c0") && (calls.contains("c1") || calls.contains("c2"))
                        ? 0.7
                        : 0.1));

    assertThat(explanation.score().baseline()).isEqualTo(0.1);
    assertThat(weights(explanation.score()))
        .isEqualTo(Map.of("api:c0", 400L, "api:c1", 100L, "api:c2", 100L));
  }

  @Test
  void theFewThatMatterAreFoundAmongThousandsAndTheirCallersAreNamed() {
    Input app =
        calling(3000)
            .with(
                CallSites.class,
                wanted ->
                    wanted.stream()
                        .collect(Collectors.toMap(call -> call, call -> List.of("Main." + call))));

    Explanation explanation =
        explain(
            app,
            onCalls(
                calls ->
                    0.2
                        + (calls.contains("c17") && calls.contains("c2900") ? 0.6 : 0)
                        - (calls.contains("c1234") ? 0.1 : 0)));

    assertThat(weights(explanation.score()))
        .isEqualTo(Map.of("api:c17", 300L, "api:c2900", 300L, "api:c1234", -100L));
    assertThat(explanation.callers())
        .isEqualTo(Map.of("api:c17", List.of("Main.c17"), "api:c2900", List.of("Main.c2900")));
  }

  @Property(seed = "1", tries = 60)
  void theBaselineAndTheWeightsAddUpToAnyScore(
      @ForAll long seed, @ForAll @IntRange(max = 80) int count) {
    ToDoubleFunction<Set<String>> erratic =
        calls -> new SplittableRandom(seed + calls.hashCode()).nextDouble();
    Input app = calling(count);

    Attribution score = explain(app, onCalls(erratic)).score();

    assertThat(score.baseline() + score.weights().stream().mapToDouble(Weight::weight).sum())
        .isCloseTo(
            erratic.applyAsDouble(app.facet(ApiCalls.class).orElseThrow().methods()), within(1e-9));
  }

  @Test
  void eachStageHasItsOwnEvidenceAndItsExactShare() {
    Explanation explanation =
        explain(
            calling(2),
            onCalls(calls -> calls.contains("c0") ? 0.8 : 0),
            onCalls(calls -> calls.contains("c1") ? 0.2 : 0));

    assertThat(weights(explanation.stages().get("1").features())).isEqualTo(Map.of("api:c1", 200L));
    assertThat(weights(explanation.byRoles())).isEqualTo(Map.of("0", 700L, "1", 100L));
  }

  @Test
  void aTraceIsExplainedByItsCallsAndItsSteps() {
    List<Step> steps =
        IntStream.range(0, 12)
            .mapToObj(
                i ->
                    new Step(
                        OptionalLong.empty(),
                        List.of(
                            Event.of(
                                Channel.CALLS,
                                Event.Topic.SYSTEM,
                                i == 7 ? "execve:shell" : "read"))))
            .toList();
    Stage stage =
        sample -> {
          List<Event> events = new ArrayList<>();
          sample
              .facet(Trace.class)
              .ifPresent(trace -> trace.forEachStep(step -> events.addAll(step.events())));
          return Assessment.Scored.of(
              events.stream().anyMatch(event -> event.name().startsWith("exec")) ? 0.9 : 0.1);
        };

    Explanation explanation = explain(calling(1).with(Trace.class, steps::forEach), stage);

    assertThat(weights(explanation.score())).isEqualTo(Map.of("recording", 800L));
    assertThat(weights(explanation.stages().get("0").calls().orElseThrow()))
        .isEqualTo(Map.of("execve", 800L));
    assertThat(weights(explanation.stages().get("0").steps().orElseThrow()))
        .isEqualTo(Map.of("6-7", 800L));
  }
}
