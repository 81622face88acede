package amd.learn;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.IntConsumer;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Trains until validation stops improving, and leaves the best epoch's parameters in place. */
public final class EarlyStopping {
  private static final int PATIENCE = 10;

  /**
   * What is validated and kept is a moving average of the parameters after each epoch, with this
   * weight on the past. It smooths out the noise that small batches leave in any one epoch.
   */
  private static final double AVERAGING = 0.8;

  private EarlyStopping() {}

  /**
   * Takes what trains the parameters for one epoch, given its number from 1, and what tests them.
   */
  public static void run(
      List<INDArray> parameters,
      int maxEpochs,
      IntConsumer train,
      DoubleSupplier validationLoss,
      Consumer<String> progress) {
    List<INDArray> best = copy(parameters);
    List<INDArray> average = copy(parameters);
    double leastLoss = Double.POSITIVE_INFINITY;
    int bestEpoch = 0;
    for (int epoch = 1; epoch <= maxEpochs && epoch - bestEpoch <= PATIENCE; epoch++) {
      train.accept(epoch);
      List<INDArray> latest = copy(parameters);
      double kept = Math.min(AVERAGING, (epoch - 1.0) / (epoch + 3));
      for (int i = 0; i < parameters.size(); i++) {
        average.get(i).muli(kept).addi(latest.get(i).mul(1 - kept));
      }
      assign(parameters, average);
      double loss = validationLoss.getAsDouble();
      assign(parameters, latest);
      if (loss < leastLoss) {
        leastLoss = loss;
        bestEpoch = epoch;
        assign(best, average);
      }
      progress.accept(String.format(Locale.ROOT, "epoch %d, validation loss %.4f", epoch, loss));
    }
    if (bestEpoch == 0) {
      throw new IllegalArgumentException("training diverged on this data");
    }
    assign(parameters, best);
  }

  private static List<INDArray> copy(List<INDArray> arrays) {
    return arrays.stream().map(array -> array.dup(array.ordering())).toList();
  }

  private static void assign(List<INDArray> targets, List<INDArray> sources) {
    for (int i = 0; i < targets.size(); i++) {
      targets.get(i).assign(sources.get(i));
    }
  }
}
