package amd.train.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Input;
import amd.api.train.Calibration;
import amd.api.train.Example;
import amd.model.dense.Logistic;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CalibrationTest {
  private static Example example(boolean malware) {
    return new Example(Input.facts("row", List.of()), malware, 1);
  }

  @Test
  void plattRecoversTheTrueProbability() {
    Random random = new Random(1);
    double[] raw = random.doubles(20_000, -10, 10).toArray();
    List<Example> examples =
        Arrays.stream(raw)
            .mapToObj(x -> example(random.nextDouble() < Logistic.sigmoid(0.5 * x - 1)))
            .toList();

    Calibration calibration = Platt.fit(examples, raw);

    for (double x : new double[] {-4, 0, 2, 6}) {
      assertThat(calibration.score(x)).isCloseTo(Logistic.sigmoid(0.5 * x - 1), within(0.02));
    }
  }

  @Test
  void aFewSeparableRowsDoNotMakeItCertain() {
    Calibration calibration =
        Platt.fit(
            List.of(example(true), example(true), example(false), example(false)),
            new double[] {9, 9, -9, -9});

    assertThat(calibration.score(9)).isCloseTo(0.75, within(1e-3));
  }

  @Test
  void theScaleSendsTheStatedSharesOfBenignRowsToReviewAndToBlock() {
    double[] benign = new Random(1).doubles(1000, -600, 3).map(ratio -> ratio + 10).toArray();
    Calibration own = new Calibration(1, 0, 0.5);

    Calibration sharp = Scale.forFalseAlarms(benign, 0.02, OptionalDouble.empty()).apply(own);
    Calibration soft = Scale.forFalseAlarms(benign, 0.02, OptionalDouble.of(0.003)).apply(own);

    assertThat(Arrays.stream(benign).filter(raw -> sharp.score(raw) >= 0.7)).hasSize(20);
    assertThat(Arrays.stream(benign).filter(raw -> sharp.score(raw) >= 0.95)).hasSizeGreaterThan(3);
    assertThat(Arrays.stream(benign).filter(raw -> soft.score(raw) >= 0.7)).hasSize(20);
    assertThat(Arrays.stream(benign).filter(raw -> soft.score(raw) >= 0.95)).hasSize(3);
  }

  @Test
  void theEarlyExitSpendsItsBudgetOnlyOnMalwareThatWouldBeCaught() {
    double[] screen = IntStream.range(0, 3100).mapToDouble(i -> i / 10_000.0).toArray();
    double[] deep = IntStream.range(0, 3100).mapToDouble(i -> i < 100 ? 0.1 : 0.9).toArray();

    assertThat(Thresholds.clearBelow(screen, deep)).isEqualTo(0.0103);
    assertThat(Thresholds.clearBelow(Arrays.copyOf(screen, 150), deep)).isZero();
  }
}
