package amd.train.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Metric;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RankingTest {
  /** Each row is an observation of its own. */
  private static Ranking ranking(
      double[] malware, double[] benign, OptionalDouble share, LongToIntFunction position) {
    return new Ranking(
        IntStream.range(0, malware.length + benign.length)
            .mapToObj(
                i ->
                    new Ranking.Entry(
                        position.applyAsInt(i),
                        i < malware.length,
                        i < malware.length ? malware[i] : benign[i - malware.length]))
            .toList(),
        share);
  }

  private static Map<Metric, Double> metrics(double[] malware, double[] benign) {
    return ranking(malware, benign, OptionalDouble.empty(), row -> 0).metrics(position -> 1);
  }

  private static Evaluation.Estimate recall(int runs, int copies) {
    Bootstrap bootstrap = new Bootstrap();
    double[] malware = IntStream.range(0, 400 * copies).mapToDouble(i -> i / copies % 2).toArray();
    Ranking run =
        ranking(
            malware,
            new double[] {0},
            OptionalDouble.empty(),
            row -> bootstrap.position(row / copies));
    return bootstrap.measure(Collections.nCopies(runs, run)).get(Metric.RECALL);
  }

  @Test
  void theFiguresAreThoseOfTheConfusionMatrix() {
    assertThat(
            metrics(
                new double[] {0.96, 0.5, 0.6, 0.2}, new double[] {0.1, 0.1, 0.2, 0.7, 0.5, 0.3}))
        .containsAllEntriesOf(
            Map.of(
                Metric.ACCURACY,
                0.7,
                Metric.PRECISION,
                0.6,
                Metric.RECALL,
                0.75,
                Metric.F1,
                6 / 9.0,
                Metric.AUC,
                18 / 24.0,
                Metric.REVIEW_RECALL,
                0.25,
                Metric.REVIEW_FALSE_ALARMS,
                1 / 6.0,
                Metric.BLOCK_RECALL,
                0.25,
                Metric.BLOCK_FALSE_ALARMS,
                0.0))
        .hasEntrySatisfying(
            Metric.AVERAGE_PRECISION,
            value ->
                assertThat(value).isCloseTo((1 + 2 / 3.0 + 3 / 5.0 + 4 / 8.0) / 4, within(1e-12)));
  }

  @Test
  void recallAtAShareOfFalseAlarmsNeverSplitsATie() {
    double[] benign = Arrays.copyOf(new double[] {0.8, 0.6, 0.6}, 100);

    assertThat(metrics(new double[] {0.9, 0.7, 0.6, 0.1}, benign))
        .containsAllEntriesOf(
            Map.of(
                Metric.RECALL_AT_TENTH_PERCENT,
                0.25,
                Metric.RECALL_AT_1_PERCENT,
                0.5,
                Metric.RECALL_AT_2_PERCENT,
                0.5));
  }

  @Test
  void aRowWithoutAScoreIsAnErrorInEitherClass() {
    assertThat(metrics(new double[] {1, Double.NaN}, new double[] {0, Double.NaN}))
        .containsAllEntriesOf(Map.of(Metric.ACCURACY, 0.5, Metric.AUC, 0.25));
  }

  @Test
  void calibrationIsJudgedAtTheShareOfMalwareThatScoresAssume() {
    double[] one = {0.25};

    assertThat(metrics(one, one)).containsEntry(Metric.CALIBRATION_ERROR, 0.25);
    assertThat(ranking(one, one, OptionalDouble.of(0.25), row -> 0).metrics(position -> 1))
        .containsEntry(Metric.CALIBRATION_ERROR, 0.0);
  }

  @Test
  void anIntervalIsThatOfTheDifferentRowsHoweverOftenTheyAreRepeated() {
    Evaluation.Estimate once = recall(1, 1);

    // For 400 rows at one half, the normal interval is 1.96 standard errors of 0.025 to each side.
    assertThat(once.low()).isCloseTo(0.451, within(0.01));
    assertThat(once.high()).isCloseTo(0.549, within(0.01));
    assertThat(recall(3, 5).low()).isCloseTo(once.low(), within(1e-9));
  }

  @Test
  void aFigureWithoutASingleErrorHasNoInterval() {
    Bootstrap bootstrap = new Bootstrap();
    Ranking perfect =
        ranking(new double[] {1}, new double[] {0}, OptionalDouble.empty(), bootstrap::position);

    assertThat(bootstrap.measure(List.of(perfect)).get(Metric.RECALL))
        .isEqualTo(new Evaluation.Estimate(1, Double.NaN, Double.NaN));
  }

  @Property(seed = "1")
  void aucIsTheShareOfPairsInTheRightOrder(@ForAll long seed) {
    Random random = new Random(seed);
    double[] malware = random.ints(9, 0, 5).mapToDouble(i -> i / 4.0).toArray();
    double[] benign = random.ints(7, 0, 5).mapToDouble(i -> i / 4.0).toArray();
    double pairs =
        Arrays.stream(malware)
            .flatMap(m -> Arrays.stream(benign).map(b -> (Math.signum(m - b) + 1) / 2))
            .average()
            .orElseThrow();

    assertThat(metrics(malware, benign).get(Metric.AUC)).isCloseTo(pairs, within(1e-12));
  }
}
