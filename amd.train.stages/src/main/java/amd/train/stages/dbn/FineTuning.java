package amd.train.stages.dbn;

import amd.learn.Batches;
import amd.learn.EarlyStopping;
import amd.model.dense.Affine;
import amd.model.dense.Logistic;
import amd.train.stages.net.Activation;
import amd.train.stages.net.DenseStack;
import amd.train.stages.net.Optimizer;
import amd.train.stages.net.Parameter;
import amd.train.stages.net.Softmax;
import amd.train.stages.rows.Row;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Trains pretrained layers, and a softmax on top of them, by backpropagation. */
final class FineTuning {
  private static final double ADAM_RATE = 0.001;

  private final DenseStack hidden;
  private final Softmax softmax;
  private final Plan plan;

  /** Inputs, with the weight of each class for each of them. */
  record Data(float[][] inputs, List<Row> rows) {}

  /**
   * How to regularise, and how long to go on at most.
   *
   * @param dropout the share of the first layer's inputs that each step leaves out
   */
  record Plan(double l2, double dropout, int maxEpochs) {}

  FineTuning(List<Affine> hidden, Affine output, Plan plan, long seed) {
    this.hidden = new DenseStack(hidden, Activation.SIGMOID, plan.dropout(), seed);
    softmax = new Softmax(output);
    this.plan = plan;
  }

  /** Trains until validation stops improving, and keeps the best epoch's parameters. */
  void run(Data training, Data validation, Batches batches, Consumer<String> progress) {
    List<Parameter> parameters = new ArrayList<>(hidden.parameters());
    parameters.add(softmax.parameter());
    Optimizer optimizer = new Optimizer(parameters, ADAM_RATE, plan.l2());
    EarlyStopping.run(
        optimizer.values(),
        plan.maxEpochs(),
        epoch -> {
          for (int[] batch : batches.epoch()) {
            float[] top = hidden.forward(Batches.join(training.inputs(), batch), true);
            hidden.learn(
                softmax.learn(top, row -> training.rows().get(batch[row]).malwareShare(), 1));
            optimizer.step();
          }
        },
        () -> loss(validation),
        step -> progress.accept("fine-tuning, " + step));
  }

  /** The log-odds of malware for each input. */
  float[] logOdds(float[][] inputs) {
    FloatBuffer logOdds = FloatBuffer.allocate(inputs.length);
    for (int from = 0; from < inputs.length; from += Batches.LARGE) {
      int[] batch = IntStream.range(from, Math.min(inputs.length, from + Batches.LARGE)).toArray();
      logOdds.put(softmax.logOdds(hidden.forward(Batches.join(inputs, batch), false)));
    }
    return logOdds.array();
  }

  List<Affine> hidden() {
    return hidden.layers();
  }

  /** The softmax as one output: the logit of malware less that of benign. */
  Affine output() {
    return softmax.toAffine();
  }

  /** Weighted cross-entropy. */
  private double loss(Data data) {
    float[] logOdds = logOdds(data.inputs());
    double sum = 0;
    double weight = 0;
    for (int i = 0; i < logOdds.length; i++) {
      Row row = data.rows().get(i);
      sum += row.weight() * Logistic.crossEntropy(logOdds[i], row.malwareShare());
      weight += row.weight();
    }
    return sum / weight;
  }
}
