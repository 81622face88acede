package amd.api.internal.lab;

import java.util.List;

/**
 * How one role's scores behave over all thresholds.
 *
 * @param roc recall by the share of false alarms, as the mean over the runs
 * @param precisionRecall precision by recall, as the mean over the runs
 * @param calibration the share of malware by the mean score of a bin, over all runs
 * @param confusion at a score of 0.5, summed over the runs
 */
public record Curves(
    List<Point> roc, List<Point> precisionRecall, List<Point> calibration, Confusion confusion) {
  /** A point of a curve. */
  public record Point(double x, double y) {}

  /** Counts of rows. */
  public record Confusion(long caught, long missed, long falseAlarms, long passed) {}
}
