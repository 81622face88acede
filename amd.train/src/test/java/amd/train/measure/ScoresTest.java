package amd.train.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.train.Evaluation;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ScoresTest {
  @Test
  void theFiguresAreThoseOfTheConfusionMatrix() {
    Evaluation.Metrics metrics =
        Scores.metrics(
            new double[] {0.9, 0.5, 0.6, 0.2}, new double[] {0.1, 0.1, 0.2, 0.7, 0.5, 0.3});

    assertThat(metrics)
        .isEqualTo(new Evaluation.Metrics(0.7, 0.6, 0.75, 6 / 9.0, 18 / 24.0, 0.25, 1 / 6.0, 0));
  }

  @Test
  void aRowWithoutAScoreIsAnErrorInEitherClass() {
    Evaluation.Metrics metrics =
        Scores.metrics(new double[] {1, Double.NaN}, new double[] {0, Double.NaN});

    assertThat(List.of(metrics.accuracy(), metrics.auc())).containsExactly(0.5, 0.25);
    assertThat(metrics.abstained()).isEqualTo(2);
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

    assertThat(Scores.metrics(malware, benign).auc()).isCloseTo(pairs, within(1e-12));
  }
}
