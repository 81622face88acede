package amd.api.rollout;

import java.util.stream.DoubleStream;

/**
 * How much worse than the stable arm a candidate may do, each as a share of scans. In shadow, where
 * it harms no verdict, only errors and time-outs count.
 *
 * @param minScans until it has had this many, each share is taken of this many
 * @param abstentions scans in which more stages abstained than for the stable arm
 * @param verdictShift the change in how often any one verdict is given to the same apps
 */
public record Budget(
    int minScans, double errors, double timeouts, double abstentions, double verdictShift) {
  /**
   * 2% more errors, 1% more time-outs, 5% more abstentions or a shift of 10%, of 100 scans at
   * least.
   */
  public static final Budget USUAL = new Budget(100, 0.02, 0.01, 0.05, 0.10);

  public Budget {
    if (minScans < 1
        || !DoubleStream.of(errors, timeouts, abstentions, verdictShift)
            .allMatch(share -> share >= 0 && share <= 1)) {
      throw new IllegalArgumentException(
          "a budget needs at least one scan, and shares from 0 to 1");
    }
  }
}
