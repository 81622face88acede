package amd.stage.fusion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Channel;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import amd.api.stage.ModelInfo;
import amd.api.stage.Moment;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class ScoreFusionTest {
  private static Contribution calibrated(String role, double score) {
    return new Contribution(
        role, new ModelInfo(role, OptionalDouble.of(0.2)), Assessment.Scored.of(score));
  }

  private static Contribution unmeasured(String role, double score) {
    return new Contribution(
        role, new ModelInfo(role, OptionalDouble.empty()), Assessment.Scored.of(score));
  }

  private static double fuse(Contribution... contributions) {
    return new ScoreFusion().fuse(List.of(contributions)).score();
  }

  @Test
  void theStaticScoreSupersedesTheScreen() {
    assertThat(fuse(calibrated("screen", 0.9), calibrated("static", 0.3))).isEqualTo(0.3);
  }

  @Test
  void theTreesArePooledWithTheStaticScoreAndNotAddedToIt() {
    assertThat(fuse(calibrated("static", 0.8), calibrated("trees", 0.8)))
        .isCloseTo(0.8, within(1e-9));
    // Odds of 1 and, with three times the weight, of 16 have a geometric mean of 8.
    assertThat(fuse(calibrated("static", 0.5), calibrated("trees", 16 / 17.0)))
        .isCloseTo(8 / 9.0, within(1e-9));
    assertThat(fuse(calibrated("screen", 0.01), calibrated("trees", 0.97))).isEqualTo(0.97);
  }

  @Test
  void thePoolDoesNotFallBelowTheFloorOfTheTrees() {
    Contribution trees =
        new Contribution(
            "trees",
            calibrated("trees", 0).model(),
            Assessment.Scored.of(0.9, new Detail.Floor(0.85)));

    assertThat(fuse(calibrated("static", 0.001), trees)).isEqualTo(0.85);
  }

  @Test
  void twoStagesThatJudgeOneRunCountOnce() {
    Contribution counts =
        new Contribution(
            "counts",
            calibrated("counts", 0).model(),
            Assessment.Scored.of(0.4, new Detail.Heard(Set.of(Channel.CALLS))));

    assertThat(fuse(calibrated("static", 0.5), calibrated("dynamic", 0.5), counts))
        .isCloseTo(0.8, within(1e-9));
    assertThat(fuse(calibrated("static", 0.5), calibrated("dynamic", 0.1), counts))
        .isGreaterThan(0.7);
  }

  @Test
  void eitherTakesTheHighestScoreAndAddsNothingUp() {
    Function<Contribution, Double> beside =
        voice ->
            new EitherFusion()
                .fuse(List.of(calibrated("static", 0.3), calibrated("image", 0.4), voice))
                .score();

    assertThat(beside.apply(calibrated("sequence", 0.99))).isEqualTo(0.99);
    assertThat(beside.apply(calibrated("sequence", 0.4))).isEqualTo(0.4);
    assertThat(beside.apply(unmeasured("sequence", 0.99))).isEqualTo(0.9);
  }

  @Test
  void theScreenAloneNeverBlocks() {
    assertThat(fuse(calibrated("screen", 0.999))).isBetween(0.7, 0.94);
    assertThat(fuse(calibrated("screen", 0.01))).isEqualTo(0.01);
  }

  @Test
  void aCalibratedVoiceAddsItsLikelihoodRatio() {
    // Odds of 1 against a prior of 1/4 are a ratio of 4, and 4 times odds of 1 is 0.8.
    assertThat(fuse(calibrated("static", 0.5), calibrated("dynamic", 0.5)))
        .isCloseTo(0.8, within(1e-9));
  }

  @Test
  void anAlarmReachesReviewHoweverHarmlessTheAppLooks() {
    Moment alarm =
        new Moment(
            0, OptionalLong.empty(), Map.of(), OptionalDouble.of(0.8), Moment.Label.MALWARE, 0);
    Contribution quiet = calibrated("dynamic", 0.8);
    Contribution alarmed =
        new Contribution(
            "dynamic",
            quiet.model(),
            Assessment.Scored.of(
                0.8, new Detail.Timeline(List.of(), Optional.of(alarm), Set.of())));

    assertThat(fuse(calibrated("static", 0.01), quiet)).isLessThan(0.5);
    assertThat(fuse(calibrated("static", 0.01), alarmed)).isEqualTo(0.7);
  }

  @Test
  void aVoiceOfUnmeasuredWorthReachesReviewAndNoFurther() {
    assertThat(fuse(calibrated("static", 0.1), unmeasured("vendor", 1))).isBetween(0.7, 0.94);
  }

  @Property(seed = "1")
  void noVoiceLowersTheStaticScore(
      @ForAll @DoubleRange(max = 1) double base, @ForAll @DoubleRange(max = 1) double voice) {
    assertThat(
            fuse(
                calibrated("static", base),
                calibrated("dynamic", voice),
                unmeasured("vendor", voice)))
        .isGreaterThanOrEqualTo(base);
  }
}
