package amd.runtime.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Input;
import amd.api.scan.Drift;
import amd.api.scan.Report;
import amd.api.scan.StageInfo;
import amd.api.scan.StageResult;
import amd.api.scan.Verdict;
import amd.api.stage.Detail;
import amd.api.stage.Fused;
import amd.api.stage.Lineage;
import amd.api.stage.ModelInfo;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DriftMeterTest {
  /** Benign apps score under 0.05, and malware over 0.95. */
  private static final ModelInfo MODEL =
      new ModelInfo(
          "model",
          OptionalDouble.empty(),
          Optional.of(new Lineage("training", Set.of(), band(0), band(8))));

  private final DriftMeter meter = new DriftMeter();

  private static List<Double> band(int only) {
    return IntStream.range(0, 9).mapToObj(band -> band == only ? 1.0 : 0.0).toList();
  }

  private Drift after(int apps, double score, String... unfamiliar) {
    StageResult result =
        new StageResult(
            new StageInfo("static", "b", "1", MODEL, true),
            StageResult.Outcome.SCORED,
            OptionalDouble.of(score),
            Optional.empty(),
            List.of(new Detail.Unfamiliar(List.of(unfamiliar))),
            0);
    Collections.nCopies(
            apps,
            new Report(
                "app",
                Input.Kind.APP,
                Optional.empty(),
                Optional.empty(),
                Verdict.ALLOW,
                Optional.of(new Fused(score, Fused.Method.SCORES)),
                "",
                List.of(result),
                List.of(),
                false,
                List.of(),
                List.of(),
                List.of()))
        .forEach(meter::add);
    return meter.measure(Optional.of(MODEL));
  }

  @Test
  void moreMalwareIsNoDriftAndScoresThatNeitherClassHadAre() {
    after(100, 0.01);

    assertThat(after(300, 0.99).scoreShift().orElseThrow()).isCloseTo(0, within(1e-9));
    assertThat(after(200, 0.4).reasons()).singleElement().asString().contains("scores");
  }

  @Test
  void unfamiliarPermissionsAreCountedOverTheLatestAppsOnly() {
    assertThat(after(199, 0.01, "NEW").reasons()).isEmpty();
    assertThat(after(1, 0.01, "NEW").reasons()).singleElement().asString().contains("permissions");

    Drift later = after(9900, 0.01);

    assertThat(later.apps()).isEqualTo(10_000);
    assertThat(later.unfamiliarShare()).isCloseTo(0.01, within(1e-9));
    assertThat(later.unfamiliar()).extracting(Map.Entry::getKey).containsExactly("NEW");
    assertThat(meter.measure(Optional.of(new ModelInfo("other", OptionalDouble.empty()))).apps())
        .isZero();
  }
}
