package amd.api.rollout;

import amd.api.scan.Verdict;
import java.util.Map;

/**
 * The two arms of a trial. An app that one arm decides is scored by the other afterwards, if the
 * candidate is in shadow or has decided it.
 *
 * @param candidateId the version on trial
 * @param changes how often each pair of verdicts was given to one app, equal pairs too
 * @param dropped how many of those second scans were left out, to keep up with the traffic
 */
public record Comparison(
    String candidateId, Arm stable, Arm candidate, Map<Change, Long> changes, long dropped) {
  /** The name of the arm that served before the trial. */
  public static final String STABLE = "stable";

  public Comparison {
    changes = Map.copyOf(changes);
  }

  /** The verdicts of both arms on one app. */
  public record Change(Verdict stable, Verdict candidate) {}

  /**
   * What one arm did.
   *
   * @param decided how many of its scans gave the caller's verdict
   * @param errors scans in which a stage or fusion failed
   * @param medianMicros the time of a scan, to within a fifth
   * @param recall of the apps that were labelled as malware, those that it sent to review or
   *     blocked
   * @param falseAlarms the same, of those that were labelled as benign
   */
  public record Arm(
      long scans,
      long decided,
      Map<Verdict, Long> verdicts,
      long errors,
      long timeouts,
      long medianMicros,
      long p99Micros,
      Rate recall,
      Rate falseAlarms) {
    public Arm {
      verdicts = Map.copyOf(verdicts);
    }
  }

  /** A share of some cases, with Wilson's 95% confidence interval. */
  public record Rate(long hits, long cases) {
    private static final double Z = 1.959964;

    /** The share, or NaN without cases. */
    public double share() {
      return (double) hits / cases;
    }

    /** The lower end of the interval. */
    public double low() {
      return end(-1);
    }

    /** The upper end of the interval. */
    public double high() {
      return end(1);
    }

    private double end(int side) {
      double spread = cases == 0 ? 0 : (double) hits * (cases - hits) / cases;
      return (hits + Z * Z / 2 + side * Z * Math.sqrt(spread + Z * Z / 4)) / (cases + Z * Z);
    }
  }

  /** Of the apps that both arms scanned, those that got the same verdict. */
  public Rate agreement() {
    return new Rate(
        changes.entrySet().stream()
            .filter(change -> change.getKey().stable() == change.getKey().candidate())
            .mapToLong(Map.Entry::getValue)
            .sum(),
        changes.values().stream().mapToLong(Long::longValue).sum());
  }
}
