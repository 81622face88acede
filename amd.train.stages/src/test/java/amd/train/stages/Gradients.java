package amd.train.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.train.stages.net.Parameter;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** The numerical check of a gradient. */
public final class Gradients {
  /** Long enough to stand out from the rounding of 32-bit floats. */
  private static final double STEP = 0.004;

  private Gradients() {}

  /**
   * Holds each parameter's gradient against central differences of the loss, along the gradient
   * itself and along random directions.
   */
  public static void check(List<Parameter> parameters, DoubleSupplier loss) {
    Nd4j.getRandom().setSeed(1);
    for (Parameter parameter : parameters) {
      INDArray gradient = parameter.gradient().dup();
      double norm = gradient.norm2Number().doubleValue();
      assertThat(norm).isGreaterThan(1e-3);
      for (int i = 0; i < 6; i++) {
        INDArray direction = i == 0 ? gradient.dup() : Nd4j.randn(DataType.FLOAT, gradient.shape());
        direction.divi(direction.norm2Number());
        parameter.values().addi(direction.mul(STEP));
        double above = loss.getAsDouble();
        parameter.values().subi(direction.mul(2 * STEP));
        double below = loss.getAsDouble();
        parameter.values().addi(direction.mul(STEP));

        assertThat((above - below) / (2 * STEP))
            .as("parameter %d, direction %d", parameters.indexOf(parameter), i)
            .isCloseTo(gradient.mul(direction).sumNumber().doubleValue(), within(0.005 * norm));
      }
    }
  }
}
