package amd.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ReasonsTest {
  @Test
  void aScoreIsRoundedDownAtEveryHundredthAndBesideIt() {
    for (int hundredths = 0; hundredths <= 100; hundredths++) {
      double exact = hundredths / 100.0;
      for (double score :
          new double[] {
            exact, Math.max(0, Math.nextDown(exact)), Math.nextUp(exact), exact + 0.005
          }) {
        assertThat(Reasons.score(OptionalDouble.of(score)))
            .isEqualTo(BigDecimal.valueOf(score).setScale(2, RoundingMode.DOWN).toPlainString());
      }
    }
  }
}
