package amd.train.stages.dtknn;

import amd.train.stages.rows.Row;
import amd.train.stages.rows.Rows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Grows classification trees, each split the one that lowers Gini impurity most. */
final class Cart {
  static final int MAX_DEPTH = 24;

  /** A gain below this is rounding. */
  private static final double MIN_GAIN = 1e-9;

  private final List<Row> rows;
  private final Bins bins;
  private final double[] benign;
  private final double[] malware;

  private record Cut(int feature, int range, double impurity) {}

  Cart(Rows rows) {
    this.rows = rows.list();
    bins = Bins.of(rows);
    benign = rows.list().stream().mapToDouble(Row::benign).toArray();
    malware = rows.list().stream().mapToDouble(Row::malware).toArray();
  }

  /** A tree that asks only about the features at these positions. */
  Branch grow(int[] features) {
    return grow(IntStream.range(0, rows.size()).toArray(), features, 0);
  }

  private Branch grow(int[] members, int[] features, int depth) {
    Branch leaf =
        new Branch(
            members,
            Arrays.stream(members).map(row -> rows.get(row).count()).sum(),
            Arrays.stream(members).mapToDouble(row -> benign[row]).sum(),
            Arrays.stream(members).mapToDouble(row -> malware[row]).sum(),
            Optional.empty());
    if (depth == MAX_DEPTH || members.length == 1 || leaf.impurity() < MIN_GAIN) {
      return leaf;
    }
    Cut best =
        Arrays.stream(features)
            .mapToObj(feature -> bestCut(leaf, feature))
            .min(Comparator.comparingDouble(Cut::impurity))
            .orElseThrow();
    if (leaf.impurity() - best.impurity() < MIN_GAIN) {
      return leaf;
    }
    byte[] ranges = bins.ofRow()[best.feature()];
    Branch low =
        grow(
            Arrays.stream(members).filter(row -> ranges[row] <= best.range()).toArray(),
            features,
            depth + 1);
    Branch high =
        grow(
            Arrays.stream(members).filter(row -> ranges[row] > best.range()).toArray(),
            features,
            depth + 1);
    return leaf.with(
        Optional.of(
            new Branch.Fork(best.feature(), bins.cuts()[best.feature()][best.range()], low, high)));
  }

  private Cut bestCut(Branch node, int feature) {
    int cuts = bins.cuts()[feature].length;
    byte[] ranges = bins.ofRow()[feature];
    double[] benignIn = new double[cuts + 1];
    double[] malwareIn = new double[cuts + 1];
    for (int row : node.rows()) {
      benignIn[ranges[row]] += benign[row];
      malwareIn[ranges[row]] += malware[row];
    }
    Cut best = new Cut(feature, 0, Double.POSITIVE_INFINITY);
    double benignBelow = 0;
    double malwareBelow = 0;
    for (int range = 0; range < cuts; range++) {
      benignBelow += benignIn[range];
      malwareBelow += malwareIn[range];
      double impurity =
          Branch.impurity(benignBelow, malwareBelow)
              + Branch.impurity(node.benign() - benignBelow, node.malware() - malwareBelow);
      if (impurity < best.impurity()) {
        best = new Cut(feature, range, impurity);
      }
    }
    return best;
  }
}
