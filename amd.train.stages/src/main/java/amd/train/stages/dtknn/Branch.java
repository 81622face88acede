package amd.train.stages.dtknn;

import java.util.Optional;

/**
 * A node of a tree in training, which still knows its rows.
 *
 * @param count how many examples those rows stand for
 */
record Branch(int[] rows, int count, double benign, double malware, Optional<Fork> fork) {

  record Fork(int feature, double threshold, Branch low, Branch high) {}

  /** How far to cut a grown tree back. */
  record Pruning(int maxDepth, int minSplit, double leafCost) {}

  /** Gini impurity times weight, so that the impurities of leaves add up. */
  static double impurity(double benign, double malware) {
    double weight = benign + malware;
    return weight <= 0 ? 0 : 2 * benign * malware / weight;
  }

  double impurity() {
    return impurity(benign, malware);
  }

  /**
   * The subtree within the limits that has the least impurity plus a cost for each leaf, which is
   * CART's cost-complexity pruning. Growth is greedy, so to cut at a limit is to have grown to it.
   */
  Branch prune(Pruning pruning) {
    return prune(pruning, 0).branch();
  }

  private record Costed(Branch branch, double cost) {}

  private Costed prune(Pruning pruning, int depth) {
    Costed asLeaf = new Costed(with(Optional.empty()), impurity() + pruning.leafCost());
    if (fork.isEmpty() || depth >= pruning.maxDepth() || count < pruning.minSplit()) {
      return asLeaf;
    }
    Costed low = fork.get().low().prune(pruning, depth + 1);
    Costed high = fork.get().high().prune(pruning, depth + 1);
    if (low.cost() + high.cost() >= asLeaf.cost()) {
      return asLeaf;
    }
    Fork kept = new Fork(fork.get().feature(), fork.get().threshold(), low.branch(), high.branch());
    return new Costed(with(Optional.of(kept)), low.cost() + high.cost());
  }

  /** Adds to each feature the impurity that its forks remove. */
  void addImportance(double[] importance) {
    fork.ifPresent(
        split -> {
          importance[split.feature()] +=
              impurity() - split.low().impurity() - split.high().impurity();
          split.low().addImportance(importance);
          split.high().addImportance(importance);
        });
  }

  Branch with(Optional<Fork> other) {
    return new Branch(rows, count, benign, malware, other);
  }
}
