package amd.train.stages.trees;

import amd.model.dense.Logistic;
import amd.stage.trees.model.BoostedTrees;
import amd.stage.trees.model.Forest;
import amd.train.stages.rows.Row;
import amd.train.stages.rows.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The training or the validation rows, with the log-odds that the trees so far give each. */
final class Part {
  final int[][] slots;
  final double[] gradient;
  final double[] hessian;

  private final double[] weight;
  private final double[] target;
  private final double[] logOdds;

  /** Takes the forests from which boosting sets out. */
  Part(Rows rows, Slots layout, double copyExponent, List<Forest> start) {
    slots = rows.list().stream().map(layout::of).toArray(int[][]::new);
    double[] damped = rows.dampedWeights(copyExponent);
    double mean = Arrays.stream(damped).average().orElseThrow();
    weight = Arrays.stream(damped).map(each -> each / mean).toArray();
    target = rows.list().stream().mapToDouble(Row::malwareShare).toArray();
    logOdds =
        rows.list().stream()
            .mapToDouble(
                row -> start.isEmpty() ? 0 : BoostedTrees.sum(start, row.dense(rows.width())))
            .toArray();
    gradient = new double[slots.length];
    hessian = new double[slots.length];
  }

  int[] all() {
    return IntStream.range(0, slots.length).toArray();
  }

  /** The weighted share of malware. */
  double share() {
    return IntStream.range(0, weight.length).mapToDouble(row -> weight[row] * target[row]).sum()
        / weight.length;
  }

  void add(int[] rows, double step) {
    for (int row : rows) {
      logOdds[row] += step;
    }
  }

  /** Sets the first two derivatives of each row's cross-entropy. */
  void differentiate() {
    for (int row = 0; row < slots.length; row++) {
      double probability = Logistic.sigmoid(logOdds[row]);
      gradient[row] = weight[row] * (probability - target[row]);
      hessian[row] = weight[row] * probability * (1 - probability);
    }
  }

  /** The mean cross-entropy. */
  double loss() {
    double sum = 0;
    for (int row = 0; row < slots.length; row++) {
      sum += weight[row] * Logistic.crossEntropy(logOdds[row], target[row]);
    }
    return sum / slots.length;
  }
}
