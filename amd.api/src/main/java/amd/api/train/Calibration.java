package amd.api.train;

/**
 * Platt scaling. {@code slope * raw + intercept} is the log-likelihood ratio of malware, to which
 * the log-odds of the assumed share of malware are added.
 */
public record Calibration(double slope, double intercept, double malwareShare) {

  /** The calibrated score for a model's raw log-odds. */
  public double score(double raw) {
    double prior = Math.log(malwareShare / (1 - malwareShare));
    return 1 / (1 + Math.exp(-(slope * raw + intercept + prior)));
  }
}
