package amd.train.stages.dtknn;

import amd.api.train.Example;
import amd.model.feature.FeatureEncoder;
import amd.stage.dtknn.model.Leaf;
import amd.stage.dtknn.model.Neighbour;
import amd.stage.dtknn.model.Node;
import amd.stage.dtknn.model.Split;
import amd.train.stages.rows.Row;
import amd.train.stages.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The grid search over depth, minimum split and pruning, for one choice of features. */
final class TreeSearch {
  private static final int[] DEPTHS = {8, 12, 16, Cart.MAX_DEPTH};
  private static final int[] MIN_SPLITS = {2, 10, 50};
  private static final double[] LEAF_COSTS = {0.25, 1, 4, 16};

  /**
   * A leaf may clear apps only if this many different ones ended in it. Small leaves and neighbours
   * are often sure because of one app's many copies, and caused most of the early exit's losses.
   */
  private static final int MIN_VARIANTS_TO_CLEAR = 200;

  private final Rows training;
  private final List<Neighbour> neighbours;

  /** A leaf that is less sure than this keeps its rows, and the nearest decide. */
  private final double minLeafConfidence;

  /** A shallow tree leaves more to the neighbours, which are more often right, and far slower. */
  private final int maxDepth;

  /**
   * A tree and its validation error.
   *
   * @param error the Brier score, which rewards both the right side and an honest probability
   */
  record Result(FeatureEncoder encoder, Node root, double error) {}

  TreeSearch(Rows training, double minLeafConfidence, int maxDepth) {
    this.maxDepth = maxDepth;
    this.minLeafConfidence = minLeafConfidence;
    this.training = training;
    neighbours =
        training.list().stream()
            .map(
                row ->
                    new Neighbour(
                        row.dense(training.width()), row.count(), row.benign(), row.malware()))
            .toList();
  }

  Result best(List<Example> examples) {
    Rows validation = Rows.encode(training.encoder(), examples);
    Branch grown = new Cart(training).grow(IntStream.range(0, training.width()).toArray());
    List<Branch.Pruning> grid = new ArrayList<>();
    for (int depth :
        Arrays.stream(DEPTHS).map(usual -> Math.min(usual, maxDepth)).distinct().toArray()) {
      for (int minSplit : MIN_SPLITS) {
        Arrays.stream(LEAF_COSTS)
            .forEach(cost -> grid.add(new Branch.Pruning(depth, minSplit, cost)));
      }
    }
    double prior = training.malware() / training.weight();
    return grid.parallelStream()
        .map(pruning -> toNode(grown.prune(pruning), prior))
        .map(root -> new Result(training.encoder(), root, error(root, validation)))
        .min(Comparator.comparingDouble(Result::error))
        .orElseThrow();
  }

  private Node toNode(Branch branch, double parentShare) {
    double weight = branch.benign() + branch.malware();
    // The parent votes with the weight of one row, so that a small pure leaf is not certain.
    double share = (branch.malware() + parentShare) / (weight + 1);
    if (branch.fork().isPresent()) {
      Branch.Fork fork = branch.fork().get();
      return new Split(
          fork.feature(), fork.threshold(), toNode(fork.low(), share), toNode(fork.high(), share));
    }
    double leafConfidence = Math.max(branch.benign(), branch.malware()) / weight;
    if (leafConfidence < minLeafConfidence) {
      return new Leaf(
          share, false, Arrays.stream(branch.rows()).mapToObj(neighbours::get).toList());
    }
    int variants =
        Arrays.stream(branch.rows()).map(row -> training.list().get(row).variants()).sum();
    return new Leaf(share, variants >= MIN_VARIANTS_TO_CLEAR, List.of());
  }

  private static double error(Node root, Rows validation) {
    double sum = 0;
    for (Row row : validation.list()) {
      float[] input = row.dense(validation.width());
      double share = root.leaf(input).malwareShare(input);
      sum += row.benign() * share * share + row.malware() * (1 - share) * (1 - share);
    }
    return sum / validation.weight();
  }
}
