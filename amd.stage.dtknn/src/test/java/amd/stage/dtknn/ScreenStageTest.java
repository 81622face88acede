package amd.stage.dtknn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.train.Calibration;
import amd.api.train.Release;
import amd.model.feature.Feature;
import amd.model.feature.FeatureEncoder;
import amd.model.file.StoredModel;
import amd.stage.dtknn.model.Leaf;
import amd.stage.dtknn.model.Neighbour;
import amd.stage.dtknn.model.Node;
import amd.stage.dtknn.model.ScreenTree;
import amd.stage.dtknn.model.Split;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ScreenStageTest {
  private static FeatureEncoder flags(String name) {
    return new FeatureEncoder(List.of(new Feature("permission:" + name, 0, Math.log(2), 0.5)));
  }

  private static Assessment assess(boolean proven, Optional<Set<String>> permissions) {
    Node root =
        new Split(0, 0.5, new Leaf(0.02, proven, List.of()), new Leaf(0.9, true, List.of()));
    Release release = new Release(new Calibration(1, 0, 0.5), 0.1, List.of());
    ScreenStage stage =
        new ScreenStage(
            new StoredModel<>(
                "id", "space", new ScreenTree(flags("SMS"), root, flags("LOGS")), release));
    return stage.assess(Input.facts("app", List.of(Manifest.of(permissions, Optional.empty()))));
  }

  private static boolean clears(boolean proven, String... permissions) {
    return !((Assessment.Scored) assess(proven, Optional.of(Set.of(permissions))))
        .details()
        .isEmpty();
  }

  @Test
  void itClearsOnlyALowScoreFromAProvenLeafWithNoBlindSpot() {
    assertThat(clears(true)).isTrue();
    assertThat(clears(true, "SMS")).isFalse();
    assertThat(clears(false)).isFalse();
    assertThat(clears(true, "LOGS")).isFalse();
  }

  @Test
  void itAbstainsWherePermissionsWereNotObserved() {
    assertThat(assess(true, Optional.empty())).isInstanceOf(Assessment.Abstained.class);
  }

  @Test
  void itRetracesItsPathAndNamesHowItsNeighboursDiffer() {
    FeatureEncoder encoder = flags("SMS").plus(flags("LOGS"));
    Leaf weak =
        new Leaf(
            0.6,
            false,
            List.of(
                new Neighbour(new float[] {1, 1}, 4, 1, 3),
                new Neighbour(new float[] {1, 0}, 2, 2, 0)));
    ScreenTree tree =
        new ScreenTree(encoder, new Split(0, 0.5, new Leaf(0, true, List.of()), weak), encoder);

    assertThat(
            DecisionPath.of(
                tree,
                Input.facts(
                    "app", List.of(Manifest.of(Optional.of(Set.of("SMS")), Optional.empty())))))
        .isEqualTo(
            new Detail.Decision(
                List.of(
                    new Detail.Decision.Question("permission:SMS", OptionalDouble.empty(), true)),
                0.6,
                List.of(
                    new Detail.Decision.Neighbour(2, 0, List.of()),
                    new Detail.Decision.Neighbour(4, 0.75, List.of("permission:LOGS")))));
  }

  @Test
  void atAWeakLeafTheFiveNearestRowsAndTheirTiesDecide() {
    Leaf leaf =
        new Leaf(
            0.5,
            false,
            List.of(
                new Neighbour(new float[] {1, 1}, 50, 50, 0),
                new Neighbour(new float[] {0, 0}, 3, 0, 3),
                new Neighbour(new float[] {1, 0}, 2, 0, 2),
                new Neighbour(new float[] {0, 1}, 1, 1, 0)));

    assertThat(leaf.malwareShare(new float[] {0, 0}))
        .isCloseTo((3 + 2 / Math.E + 0.5) / (3 + 3 / Math.E + 1), within(1e-12));
    assertThat(leaf.malwareShare(new float[] {1, 1})).isEqualTo(0.5 / 51);
  }
}
