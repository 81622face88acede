package amd.addon.traffic.vote;

import amd.model.classify.Scaling;
import amd.model.dense.Logistic;
import java.util.List;

/**
 * Gaussian naive Bayes, which Tribuo lacks.
 *
 * @param classes the mean and the spread of each feature in each
 */
record GaussianBayes(List<Scaling> classes, float[] logPriors) {
  /** The features are z-scored, and one that is constant in a class must not decide alone. */
  private static final double LEAST_VARIANCE = 1e-2;

  float[] predict(float[] row) {
    float[] logits = logPriors.clone();
    for (int target = 0; target < logits.length; target++) {
      Scaling own = classes.get(target);
      double sum = 0;
      for (int i = 0; i < row.length; i++) {
        double variance = own.spreads()[i] * own.spreads()[i] + LEAST_VARIANCE;
        double distance = row[i] - own.means()[i];
        sum += Math.log(variance) + distance * distance / variance;
      }
      logits[target] -= (float) sum / 2;
    }
    return Logistic.softmax(logits);
  }
}
