package amd.train.stages.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.AdamUpdater;
import org.nd4j.linalg.learning.config.Adam;

class OptimizerTest {
  private static final double RATE = 0.01;
  private static final double L2 = 0.1;

  @Test
  void itsStepsAreThoseOfNd4jsOwnAdam() {
    Nd4j.getRandom().setSeed(1);
    long[] shape = {1, 2500};
    Parameter ours =
        new Parameter(Nd4j.randn(DataType.FLOAT, shape), Nd4j.zeros(DataType.FLOAT, shape));
    Optimizer optimizer = new Optimizer(List.of(ours), RATE, L2);
    INDArray theirs = ours.values().dup();
    AdamUpdater updater = new AdamUpdater(new Adam(RATE));
    updater.setStateViewArray(Nd4j.zeros(DataType.FLOAT, 1, 2 * shape[1]), shape, 'c', true);

    for (int step = 0; step < 20; step++) {
      INDArray gradient = Nd4j.randn(DataType.FLOAT, shape);
      ours.gradient().addi(gradient);
      optimizer.step();
      updater.applyUpdater(gradient.addi(theirs.mul(L2)), step, 0);
      theirs.subi(gradient);
    }

    assertThat(ours.values().sub(theirs).amaxNumber().doubleValue()).isLessThan(1e-4);
  }
}
