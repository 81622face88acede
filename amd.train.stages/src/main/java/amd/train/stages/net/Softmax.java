package amd.train.stages.net;

import amd.api.train.Example;
import amd.model.dense.Affine;
import amd.model.dense.Logistic;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * The output over two classes, as the one difference of its logits, with cross-entropy as its loss.
 */
public final class Softmax {
  private final DenseStack layer;

  public Softmax(Affine output) {
    layer = new DenseStack(List.of(output), Activation.IDENTITY, 0, 0);
  }

  /** The log-odds of malware for each row. */
  public float[] logOdds(float[] rows) {
    return layer.forward(rows, false);
  }

  /** Adds the gradient of a multiple of the mean loss, and returns its gradient by the rows. */
  public float[] learn(float[] rows, List<Example> examples, double factor) {
    return learn(rows, row -> examples.get(row).malware() ? 1 : 0, factor);
  }

  /** The same, given each row's share of malware. */
  public float[] learn(float[] rows, IntToDoubleFunction target, double factor) {
    float[] logOdds = layer.forward(rows, true);
    float[] errors = new float[logOdds.length];
    for (int i = 0; i < errors.length; i++) {
      errors[i] =
          (float)
              (factor * (Logistic.sigmoid(logOdds[i]) - target.applyAsDouble(i)) / errors.length);
    }
    return layer.backward(errors);
  }

  /** The cross-entropy of the rows, each times its example's weight, summed. */
  public double loss(float[] rows, List<Example> examples) {
    return crossEntropy(logOdds(rows), 1, examples);
  }

  /** The same for log-odds, each times a slope. */
  public static double crossEntropy(float[] logOdds, double slope, List<Example> examples) {
    double sum = 0;
    for (int i = 0; i < logOdds.length; i++) {
      Example example = examples.get(i);
      sum +=
          example.weight() * Logistic.crossEntropy(slope * logOdds[i], example.malware() ? 1 : 0);
    }
    return sum;
  }

  /** Its weights and bias. */
  public Parameter parameter() {
    return layer.parameters().get(0);
  }

  /** The layer as it is now. */
  public Affine toAffine() {
    return layer.layers().get(0);
  }
}
