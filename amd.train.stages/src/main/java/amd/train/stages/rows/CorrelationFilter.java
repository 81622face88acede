package amd.train.stages.rows;

import java.util.ArrayList;
import java.util.List;

/** Drops the less informative of each pair of features that say much the same. */
public final class CorrelationFilter {
  /** The covariance grows with the square of this. Beyond it, the least informative go first. */
  private static final int MAX_FEATURES = 3000;

  private CorrelationFilter() {}

  /**
   * The rows with features of which no two have a Pearson {@code |r|} above the limit, the most
   * informative first.
   */
  public static Rows apply(Rows all, double maxCorrelation, int maxKept) {
    Rows rows = all.mostInformative(MAX_FEATURES);
    double[][] covariance = Moments.of(rows).covariance();
    List<Integer> kept = new ArrayList<>();
    for (int i = 0; i < covariance.length && kept.size() < maxKept; i++) {
      double[] own = covariance[i];
      double limit = maxCorrelation * maxCorrelation * own[i];
      if (kept.stream()
          .noneMatch(other -> own[other] * own[other] > limit * covariance[other][other])) {
        kept.add(i);
      }
    }
    return rows.select(kept.stream().mapToInt(Integer::intValue).toArray());
  }
}
