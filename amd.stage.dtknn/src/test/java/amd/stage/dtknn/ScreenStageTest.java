package amd.stage.dtknn;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.stage.Assessment;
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

    assertThat(leaf.malwareShare(new float[] {0, 0})).isEqualTo((5 + 0.5) / (6 + 1));
    assertThat(leaf.malwareShare(new float[] {1, 1})).isEqualTo(0.5 / 51);
  }
}
