package amd.model.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.ApiCalls;
import amd.api.sample.Code;
import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Sample;
import amd.api.train.Example;
import amd.api.train.TrainingSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FeatureEncoderTest {
  private static final FeatureEncoder ENCODER =
      new FeatureEncoder(
          List.of(
              new Feature("permission:SMS", 0, Math.log(2), 0.25),
              new Feature("api:a.B.c", 0, Math.log(2), 0.75),
              new Feature("dex:classes", 0, Math.log(100), 0.4)));

  private static Manifest asking(String... permissions) {
    return Manifest.of(Optional.of(Set.of(permissions)), Optional.empty());
  }

  private static Sample sample(Object... facets) {
    return Input.facts("app", List.of(facets));
  }

  private static Code classes(double count) {
    return new Code(Map.of(Code.Measure.CLASSES, count), Optional.empty());
  }

  @Test
  void flagsAreZeroOrOneAndCountsAreLogScaled() {
    FeatureEncoder.Encoded input =
        ENCODER.encode(sample(asking("SMS", "OTHER"), new ApiCalls(Set.of()), classes(9)));

    assertThat(input.values()).containsExactly(1f, 0f, 0.5f);
    assertThat(input.observed()).isEqualTo(3);
  }

  @Test
  void whatWasNotObservedGetsItsMeanAndNotZero() {
    FeatureEncoder.Encoded input = ENCODER.encode(sample(asking()));

    assertThat(input.values()).containsExactly(0f, 0.75f, 0.4f);
    assertThat(input.observed()).isEqualTo(1);
  }

  @Property(seed = "1")
  void noCountLeavesTheRangeOfTraining(@ForAll double count) {
    assertThat(ENCODER.encode(sample(classes(count))).values()[2]).isBetween(0f, 1f);
  }

  @Test
  void theVocabularyHasOnlyAllowedFeaturesThatVaryAndAreNotRareInTraining() {
    List<Example> training =
        List.of(
            new Example(sample(asking("ALL", "COMMON", "RARE", "BARRED")), true, 2),
            new Example(sample(asking("ALL", "COMMON", "BARRED")), true, 1),
            new Example(sample(asking("ALL")), false, 1));
    List<Example> validation =
        Collections.nCopies(5, new Example(sample(asking("LATER", "RARE")), true, 1));
    Set<String> allowed =
        Set.of("permission:ALL", "permission:COMMON", "permission:RARE", "permission:LATER");

    FeatureEncoder encoder =
        Vocabulary.fit(
            new TrainingSet(training, validation, allowed, Map.of(), Map.of(), Optional.empty(), 1),
            EnumSet.allOf(FeatureGroup.class),
            2);

    assertThat(encoder.features()).extracting(Feature::name).containsExactly("permission:COMMON");
    assertThat(encoder.features().get(0).mean()).isCloseTo(0.75, within(1e-9));
  }

  @Test
  void aPackageNameHasAShape() {
    assertThat(Measures.ofPackageName("com.xkcdq7.App"))
        .containsEntry("segments", 3.0)
        .containsEntry("longestConsonantRun", 5.0)
        .containsEntry("digitShare", 1 / 14.0)
        .containsEntry("vowelShare", 2 / 14.0);
  }
}
