package amd.train.calibrate;

import amd.api.scan.Verdict;
import amd.api.train.Calibration;
import amd.model.dense.Logistic;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The two numbers that tie calibrated models to the policy. */
public final class Thresholds {
  /** The share of validation malware that the early exit may lose; new rows lose somewhat more. */
  private static final double RECALL_BUDGET = 0.001;

  /** Fewer caught samples than this say too little about a loss that small. */
  private static final int MIN_CAUGHT = 200;

  /** The screen never clears an app that it gives more than one chance in four. */
  private static final double HIGHEST_CLEARED = 0.25;

  private static final double SMALLEST_SHARE = 0.001;

  private Thresholds() {}

  /**
   * The share of malware to assume so that at most the given share of benign apps reach review.
   *
   * @param benignRaw the static model's raw log-odds for benign rows
   */
  public static double malwareShare(
      Calibration calibration, double[] benignRaw, double falseAlarms) {
    double[] ratios =
        Arrays.stream(benignRaw)
            .map(raw -> calibration.slope() * raw + calibration.intercept())
            .sorted()
            .toArray();
    double highestPassing = ratios[ratios.length - 1 - (int) (falseAlarms * ratios.length)];
    double lowestAlarm =
        Arrays.stream(ratios)
            .filter(ratio -> ratio > highestPassing)
            .findFirst()
            .orElse(highestPassing + 1);
    double share =
        Logistic.sigmoid(
            Logistic.logOdds(Verdict.REVIEW_SCORE) - (highestPassing + lowestAlarm) / 2);
    return Math.max(SMALLEST_SHARE, Math.min(1 - SMALLEST_SHARE, share));
  }

  /**
   * The score below which the screen may clear an app. Only malware that the static model catches
   * can be lost, so only that counts.
   *
   * @param screen the screen's score for each malware row, or 1 where it would never clear it
   * @param deep the static model's score for the same rows
   */
  public static double clearBelow(double[] screen, double[] deep) {
    double[] caught =
        IntStream.range(0, screen.length)
            .filter(i -> deep[i] >= Verdict.MONITOR_SCORE)
            .mapToDouble(i -> screen[i])
            .sorted()
            .toArray();
    return caught.length < MIN_CAUGHT
        ? 0
        : Math.min(HIGHEST_CLEARED, caught[(int) (RECALL_BUDGET * caught.length)]);
  }
}
