package amd.stage.fusion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Channel;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import amd.api.stage.Embedding;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.ModelInfo;
import amd.api.train.Calibration;
import amd.api.train.Release;
import amd.model.dense.Affine;
import amd.model.dense.Logistic;
import amd.model.file.StoredModel;
import amd.stage.fusion.model.Head;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LearnedFusionTest {
  /** Its log-odds are the first embedding less the second. */
  private static final Fusion FUSION =
      new LearnedFusion(
          new StoredModel<>(
              "id",
              "space",
              new Head(
                  List.of("one", "two"),
                  List.of(),
                  new Affine(new float[][] {{1}, {-1}}, new float[1])),
              new Release(new Calibration(1, 0, 0.5), 0, List.of())));

  private static Contribution voice(
      String role, double score, String space, float value, Detail... details) {
    return new Contribution(
        role,
        new ModelInfo(role, OptionalDouble.of(0.5)),
        new Assessment.Scored(
            score, Optional.of(new Embedding(space, new float[] {value})), List.of(details)));
  }

  private static Fused fuse(Contribution... contributions) {
    return FUSION.fuse(List.of(contributions));
  }

  @Test
  void theHeadDecidesInAnyOrderAndOtherRolesStillCount() {
    Contribution declared = voice("static", 0.6, "one", 1);
    Contribution recorded = voice("dynamic", 0.6, "two", 4);

    assertThat(fuse(recorded, declared))
        .isEqualTo(new Fused(Logistic.sigmoid(-3), Fused.Method.EMBEDDINGS));
    assertThat(fuse(declared, recorded, voice("vendor", Logistic.sigmoid(5), "three", 0)).score())
        .isCloseTo(Logistic.sigmoid(2), within(1e-9));
  }

  @Test
  void aRunThatTheHeadHasHeardDoesNotCountTwice() {
    Contribution counts = voice("counts", 0.8, "three", 0, new Detail.Heard(Set.of(Channel.CALLS)));
    Contribution recorded = voice("dynamic", 0.8, "two", 0);

    assertThat(fuse(voice("static", 0.5, "one", 2), recorded, counts).score())
        .isEqualTo(Logistic.sigmoid(2));
    assertThat(fuse(voice("static", 0.5, "one", 0), recorded, counts).score())
        .isCloseTo(0.8, within(1e-9));
  }

  @Test
  void aMissingInputOrAnotherSpaceFusesScores() {
    assertThat(fuse(voice("static", 0.6, "one", 1))).isEqualTo(new Fused(0.6, Fused.Method.SCORES));
    assertThat(fuse(voice("dynamic", 0.2, "two", 1)))
        .isEqualTo(new Fused(0.2, Fused.Method.SCORES));
    assertThat(fuse(voice("static", 0.6, "other", 1), voice("dynamic", 0.1, "two", 4)))
        .isEqualTo(new Fused(0.6, Fused.Method.SCORES));
  }

  @Test
  void aQuietRecordingNeverLowersTheStaticScoreAndABusyOneLeavesACaution() {
    Contribution declared = voice("static", 0.9, "one", 1);

    assertThat(fuse(declared, voice("dynamic", 0.1, "two", 4, new Detail.Quiet())).score())
        .isEqualTo(0.9);
    assertThat(fuse(declared, voice("dynamic", 0.1, "two", 4)).cautions())
        .singleElement()
        .asString()
        .contains("sleep");
  }

  @ParameterizedTest
  @CsvSource({"0.4, 0.99, 1", "0.4, 0.9, 0", "0.1, 0.99, 0", "0.6, 0.99, 0"})
  void theAnomalyDetectorObjectsOnlyToAnUnusualAppWithAnAmbiguousScore(
      double score, double rank, int objections) {
    assertThat(fuse(voice("dynamic", score, "two", 0, new Detail.Anomaly(rank))).cautions())
        .hasSize(objections);
  }
}
