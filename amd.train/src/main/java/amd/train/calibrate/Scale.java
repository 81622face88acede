package amd.train.calibrate;

import amd.api.scan.Verdict;
import amd.api.train.Calibration;
import amd.model.dense.Logistic;
import java.util.OptionalDouble;

/**
 * What all models of a folder share: how likelihood ratios become scores.
 *
 * @param sharpness the factor on every log-likelihood ratio, at most 1
 */
public record Scale(double sharpness, double malwareShare) {
  /** Under it, the log-odds of a score are the log-likelihood ratio. */
  public static final Scale NEUTRAL = new Scale(1, 0.5);

  private static final double SMALLEST_SHARE = 0.001;

  /**
   * The scale at which at most the given shares of benign apps reach review and block.
   *
   * @param benignRatios the log-likelihood ratios of benign rows
   */
  public static Scale forFalseAlarms(
      double[] benignRatios, double falseAlarms, OptionalDouble falseBlocks) {
    double review = Thresholds.reachedBy(benignRatios, falseAlarms);
    double room = Logistic.logOdds(Verdict.BLOCK_SCORE) - Logistic.logOdds(Verdict.REVIEW_SCORE);
    double needed =
        falseBlocks.isPresent()
            ? Thresholds.reachedBy(benignRatios, falseBlocks.getAsDouble()) - review
            : 0;
    double sharpness = room / Math.max(room, needed);
    double share = Logistic.sigmoid(Logistic.logOdds(Verdict.REVIEW_SCORE) - sharpness * review);
    return new Scale(sharpness, Math.max(SMALLEST_SHARE, Math.min(1 - SMALLEST_SHARE, share)));
  }

  /** A model's own calibration on this scale. */
  public Calibration apply(Calibration own) {
    return new Calibration(sharpness * own.slope(), sharpness * own.intercept(), malwareShare);
  }
}
