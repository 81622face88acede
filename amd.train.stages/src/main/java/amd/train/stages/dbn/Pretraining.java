package amd.train.stages.dbn;

import amd.learn.Batches;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Greedy pretraining: each RBM learns from the hidden probabilities of the one below. */
final class Pretraining {
  private Pretraining() {}

  /** A pretrained layer, with its machine's reconstruction error before and after. */
  record Result(Layer layer, double errorBefore, double errorAfter) {}

  static List<Result> stack(
      INDArray inputs,
      List<Integer> widths,
      int epochs,
      Batches batches,
      Random random,
      Consumer<String> progress) {
    List<Result> stack = new ArrayList<>();
    INDArray visible = inputs;
    for (int width : widths) {
      Rbm rbm =
          new Rbm(
              stack.isEmpty() ? Rbm.Visible.GAUSSIAN : Rbm.Visible.BERNOULLI,
              visible.columns(),
              width,
              random);
      double before = rbm.reconstructionError(visible);
      float[][] data = visible.toFloatMatrix();
      for (int epoch = 1; epoch <= epochs; epoch++) {
        progress.accept(
            "pretraining layer " + (stack.size() + 1) + ", epoch " + epoch + " of " + epochs);
        rbm.trainEpoch(data, batches);
      }
      stack.add(new Result(rbm.layer(), before, rbm.reconstructionError(visible)));
      visible = rbm.layer().sigmoid(visible);
    }
    return stack;
  }
}
