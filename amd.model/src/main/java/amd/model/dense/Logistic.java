package amd.model.dense;

/** Between probabilities and log-odds. */
public final class Logistic {
  /** Keeps the log-odds of a certain answer finite, at about 16. */
  private static final double NEARLY_ZERO = 1e-7;

  private Logistic() {}

  /** {@code 1 / (1 + exp(-x))}. */
  public static double sigmoid(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  /** Applies the sigmoid to each value in place, and returns the array. */
  public static float[] sigmoid(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) sigmoid(values[i]);
    }
    return values;
  }

  /** Turns logits into probabilities in place, and returns the array. */
  public static float[] softmax(float[] logits) {
    float greatest = Float.NEGATIVE_INFINITY;
    for (float logit : logits) {
      greatest = Math.max(greatest, logit);
    }
    float sum = 0;
    for (int i = 0; i < logits.length; i++) {
      logits[i] = (float) Math.exp(logits[i] - greatest);
      sum += logits[i];
    }
    for (int i = 0; i < logits.length; i++) {
      logits[i] /= sum;
    }
    return logits;
  }

  /** The loss of log-odds against a share of malware, as {@code softplus(z) - target z}. */
  public static double crossEntropy(double logOdds, double target) {
    return Math.max(logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds))) - target * logOdds;
  }

  /** The inverse of the sigmoid. */
  public static double logOdds(double probability) {
    double p = Math.max(NEARLY_ZERO, Math.min(1 - NEARLY_ZERO, probability));
    return Math.log(p / (1 - p));
  }
}
