package amd.train.stages.trees;

import amd.stage.trees.model.Tree;
import amd.train.stages.trees.Histogram.Sums;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Grows one tree, always at the leaf whose split lowers the loss most. */
final class Growth {
  /** A gain below this is rounding. */
  private static final double MIN_GAIN = 1e-9;

  private final Boosting.Plan plan;
  private final Slots slots;
  private final Part training;
  private final Part validation;
  private final int[] features;
  private final PriorityQueue<Cut> cuts =
      new PriorityQueue<>(Comparator.comparingDouble(Cut::gain).reversed());

  /**
   * A node's rows.
   *
   * @param held those of the validation part
   * @param least the lowest value that a monotone tree allows below this node
   */
  private record Node(
      int[] rows,
      int[] held,
      Histogram histogram,
      double value,
      double least,
      double most,
      List<Cut> taken,
      List<Node> children) {
    Node(int[] rows, int[] held, Histogram histogram, double value, double least, double most) {
      this(rows, held, histogram, value, least, most, new ArrayList<>(), new ArrayList<>());
    }
  }

  private record Cut(Node node, int feature, int slot, double low, double high, double gain) {}

  /** Takes the features that this tree may ask about. */
  Growth(Boosting.Plan plan, Slots slots, Part training, Part validation, int[] features) {
    this.plan = plan;
    this.slots = slots;
    this.training = training;
    this.validation = validation;
    this.features = features;
  }

  /** Grows the tree, and adds it to the log-odds of both parts. */
  Tree grow() {
    training.differentiate();
    Histogram all = new Histogram(training, training.all(), slots.size());
    double limit = Double.MAX_VALUE;
    Node root =
        new Node(
            training.all(),
            validation.all(),
            all,
            value(all.total(), -limit, limit),
            -limit,
            limit);
    offer(root);
    for (int leaves = 1; leaves < plan.leaves() && !cuts.isEmpty(); leaves++) {
      split(cuts.remove());
    }
    List<Tree.Fork> forks = new ArrayList<>();
    FloatBuffer leaves = FloatBuffer.allocate(plan.leaves());
    finish(root, forks, leaves);
    return new Tree(forks, Arrays.copyOf(leaves.array(), leaves.position()));
  }

  /** Newton's step, within bounds. */
  private double value(Sums sums, double least, double most) {
    return Math.max(least, Math.min(most, -sums.gradient() / (sums.hessian() + plan.l2())));
  }

  /** How much a step lowers the second-order estimate of the loss. */
  private double gain(Sums sums, double value) {
    return -value * (sums.gradient() + value * (sums.hessian() + plan.l2()) / 2);
  }

  private void offer(Node node) {
    Sums total = node.histogram().total();
    double unsplit = gain(total, node.value());
    Cut best = new Cut(node, 0, 0, 0, 0, MIN_GAIN);
    for (int feature : features) {
      Sums above = Sums.NONE;
      for (int slot = slots.first()[feature + 1] - 1; slot >= slots.first()[feature]; slot--) {
        above = above.plus(node.histogram().at(slot));
        if (above.rows() >= plan.minLeaf() && total.rows() - above.rows() >= plan.minLeaf()) {
          Sums below = total.minus(above);
          double low = value(below, node.least(), node.most());
          double high = value(above, node.least(), node.most());
          double gain = gain(below, low) + gain(above, high) - unsplit;
          if (gain > best.gain() && (low <= high || !plan.monotone())) {
            best = new Cut(node, feature, slot, low, high, gain);
          }
        }
      }
    }
    if (best.gain() > MIN_GAIN) {
      cuts.add(best);
    }
  }

  /** In a monotone tree, the two sides share out their range at the mean of their values. */
  private void split(Cut cut) {
    Node node = cut.node();
    int[][] rows = partition(training, node.rows(), cut);
    int[][] held = partition(validation, node.held(), cut);
    boolean fewerLow = rows[0].length < rows[1].length;
    Histogram smaller = new Histogram(training, rows[fewerLow ? 0 : 1], slots.size());
    Histogram larger = node.histogram().subtract(smaller);
    double middle = (cut.low() + cut.high()) / 2;
    node.taken().add(cut);
    node.children()
        .add(
            new Node(
                rows[0],
                held[0],
                fewerLow ? smaller : larger,
                cut.low(),
                node.least(),
                plan.monotone() ? middle : node.most()));
    node.children()
        .add(
            new Node(
                rows[1],
                held[1],
                fewerLow ? larger : smaller,
                cut.high(),
                plan.monotone() ? middle : node.least(),
                node.most()));
    node.children().forEach(this::offer);
  }

  /** The rows on the low side, and those on the high side. */
  private int[][] partition(Part part, int[] rows, Cut cut) {
    int[] sorted = new int[rows.length];
    int low = 0;
    int high = rows.length;
    for (int row : rows) {
      sorted[slots.reaches(part.slots[row], cut.feature(), cut.slot()) ? --high : low++] = row;
    }
    return new int[][] {Arrays.copyOf(sorted, low), Arrays.copyOfRange(sorted, low, rows.length)};
  }

  private void finish(Node node, List<Tree.Fork> forks, FloatBuffer leaves) {
    if (node.children().isEmpty()) {
      float step = (float) (plan.rate() * node.value());
      leaves.put(step);
      training.add(node.rows(), step);
      validation.add(node.held(), step);
      return;
    }
    Cut cut = node.taken().get(0);
    int from = leaves.position();
    finish(node.children().get(0), forks, leaves);
    float threshold = slots.cuts()[cut.feature()][cut.slot() - slots.first()[cut.feature()]];
    forks.add(new Tree.Fork(cut.feature(), threshold, from, leaves.position() - from));
    finish(node.children().get(1), forks, leaves);
  }
}
