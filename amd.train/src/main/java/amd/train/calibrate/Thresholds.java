package amd.train.calibrate;

import amd.api.scan.Verdict;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Thresholds from the scores of validation rows. */
public final class Thresholds {
  /** The share of validation malware that the early exit may lose; new rows lose somewhat more. */
  private static final double RECALL_BUDGET = 0.001;

  /** Fewer caught samples than this say too little about a loss that small. */
  private static final int MIN_CAUGHT = 200;

  /** The screen never clears an app that it gives more than one chance in four. */
  private static final double HIGHEST_CLEARED = 0.25;

  /** How far above the highest value a threshold lies that none is to reach. */
  private static final double JUST_ABOVE = 1e-6;

  private Thresholds() {}

  /** A threshold that at most a share of some values reach, midway between two of them. */
  public static double reachedBy(double[] values, double share) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double highestPassing = sorted[sorted.length - 1 - (int) (share * sorted.length)];
    double lowestAlarm =
        Arrays.stream(sorted)
            .filter(value -> value > highestPassing)
            .findFirst()
            .orElse(highestPassing + JUST_ABOVE);
    return (highestPassing + lowestAlarm) / 2;
  }

  /**
   * The score below which the screen may clear an app. Only malware that a full scan catches can be
   * lost, so only that counts.
   *
   * @param screen the screen's score for each malware row, or 1 where it would never clear it
   * @param deep a full scan's score for the same rows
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
