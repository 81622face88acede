package amd.train.stages.trees;

import amd.model.dense.Logistic;
import amd.stage.trees.model.Forest;
import amd.stage.trees.model.Tree;
import amd.train.stages.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Adds trees until validation stops improving, and keeps those up to the best. */
final class Boosting {
  private static final int PATIENCE = 50;

  /** A tree must lower the validation loss by this much to be worth its time in every scan. */
  private static final double MIN_IMPROVEMENT = 1e-5;

  /** With fewer features than this, a tree may ask about all of them. */
  private static final int MIN_FEATURES = 16;

  private Boosting() {}

  /**
   * How to boost.
   *
   * @param featureShare the share of the features that each tree draws
   * @param minLeaf the fewest different rows in a leaf
   */
  record Plan(
      int maxTrees,
      double rate,
      int leaves,
      double featureShare,
      int minLeaf,
      double l2,
      double copyExponent,
      boolean monotone) {
    /**
     * The constraint leaves few useful splits, so each tree gets all features, and a longer step.
     */
    Plan monotoneVariant() {
      return new Plan(
          maxTrees / 2 + 1,
          Math.min(1, 2 * rate),
          Math.max(2, leaves / 2),
          1,
          minLeaf,
          l2,
          copyExponent,
          true);
    }
  }

  /** The forest to add to those from which it sets out. */
  static Forest fit(
      Rows trainingRows,
      Rows validationRows,
      List<Forest> start,
      Plan plan,
      long seed,
      Consumer<String> progress) {
    Slots slots = Slots.of(trainingRows);
    Part training = new Part(trainingRows, slots, plan.copyExponent(), start);
    Part validation = new Part(validationRows, slots, plan.copyExponent(), start);
    double bias = start.isEmpty() ? Logistic.logOdds(training.share()) : 0;
    training.add(training.all(), bias);
    validation.add(validation.all(), bias);

    Random random = new Random(seed);
    int width = trainingRows.width();
    double share = Math.max(plan.featureShare(), (double) MIN_FEATURES / width);
    List<Tree> trees = new ArrayList<>();
    double leastLoss = validation.loss();
    int best = 0;
    while (trees.size() < plan.maxTrees() && trees.size() - best < PATIENCE) {
      int[] features =
          IntStream.range(0, width).filter(feature -> random.nextDouble() < share).toArray();
      trees.add(new Growth(plan, slots, training, validation, features).grow());
      double loss = validation.loss();
      if (loss < leastLoss - MIN_IMPROVEMENT) {
        leastLoss = loss;
        best = trees.size();
      }
      progress.accept(
          String.format(Locale.ROOT, "tree %d, validation loss %.4f", trees.size(), loss));
    }
    return Forest.of(bias, trees.subList(0, best), width);
  }
}
