package amd.train.stages.dtknn;

import amd.train.stages.rows.Relevance;
import amd.train.stages.rows.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Ranks features in three ways: recursive elimination, mutual information and chi-square. */
final class FeatureRanking {
  /** Each round of elimination drops this share of what is left, and at least one feature. */
  private static final double ELIMINATED_SHARE = 0.08;

  /** Keeps the splits that only fit noise out of a feature's importance. */
  private static final Branch.Pruning LIGHT_PRUNING = new Branch.Pruning(Cart.MAX_DEPTH, 2, 1);

  private final int[] byElimination;
  private final int[] byInformation;
  private final int[] byChiSquare;

  FeatureRanking(Rows rows) {
    Relevance relevance = new Relevance(rows);
    byElimination = ranks(eliminate(rows));
    byInformation = ranks(relevance.byMutualInformation());
    byChiSquare = ranks(relevance.byChiSquare());
  }

  /**
   * The positions of the features with the best weighted mean rank.
   *
   * @param eliminationWeight from 0 to 1; the other two rankings share the rest
   */
  int[] best(int count, double eliminationWeight) {
    double[] merit = new double[byElimination.length];
    Arrays.setAll(
        merit,
        i ->
            -(eliminationWeight * byElimination[i]
                + (1 - eliminationWeight) * (byInformation[i] + byChiSquare[i]) / 2));
    return Arrays.stream(Relevance.order(merit)).limit(count).sorted().toArray();
  }

  /** Grows a tree, drops the features that it used least, and repeats. The last left come first. */
  private static int[] eliminate(Rows rows) {
    Cart cart = new Cart(rows);
    int[] order = IntStream.range(0, rows.width()).toArray();
    for (int left = order.length; left > 1; left -= Math.max(1, (int) (ELIMINATED_SHARE * left))) {
      int[] remaining = Arrays.copyOf(order, left);
      double[] importance = new double[order.length];
      cart.grow(remaining).prune(LIGHT_PRUNING).addImportance(importance);
      int[] sorted =
          Relevance.order(
              Arrays.stream(remaining).mapToDouble(feature -> importance[feature]).toArray());
      for (int i = 0; i < left; i++) {
        order[i] = remaining[sorted[i]];
      }
    }
    return order;
  }

  private static int[] ranks(int[] order) {
    int[] ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
    return ranks;
  }
}
