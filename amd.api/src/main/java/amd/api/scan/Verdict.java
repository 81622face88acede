package amd.api.scan;

/**
 * What to do with an app. The first that fits applies, unless a policy has other thresholds or
 * lists the app.
 */
public enum Verdict {
  /** The score is at least {@value #BLOCK_SCORE}. */
  BLOCK,
  /** The score is at least {@value #REVIEW_SCORE}. */
  REVIEW,
  /** There is no score, or there is a problem. */
  UNKNOWN,
  /**
   * The score is at least {@value #MONITOR_SCORE}, or there is a sign of tampering or a caution.
   */
  MONITOR,
  /** Nothing speaks against the app. */
  ALLOW;

  /** The lowest score that blocks. */
  public static final double BLOCK_SCORE = 0.95;

  /** The lowest score that asks for review. */
  public static final double REVIEW_SCORE = 0.70;

  /** The lowest score at which malware is the likelier answer. */
  public static final double MONITOR_SCORE = 0.50;

  /** Whether this is {@link #BLOCK} or {@link #REVIEW}. */
  public boolean isDetection() {
    return this == BLOCK || this == REVIEW;
  }
}
