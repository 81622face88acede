package amd.stage.fusion;

import amd.api.scan.Verdict;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import java.util.ArrayList;
import java.util.List;

/**
 * The second opinion on a score that allows an app without being sure of it. A classifier knows
 * only the malware that it was shown, so this asks whether the app is like benign ones at all.
 */
final class CrossCheck {
  /** From here up to the score that is monitored anyway, the answer is ambiguous. */
  private static final double AMBIGUOUS_SCORE = 0.25;

  /** One benign app in fifty is this unusual. */
  private static final double UNUSUAL_RANK = 0.98;

  private CrossCheck() {}

  static List<String> objections(double score, List<Contribution> contributions) {
    if (score < AMBIGUOUS_SCORE || score >= Verdict.MONITOR_SCORE) {
      return List.of();
    }
    List<String> objections = new ArrayList<>();
    for (Contribution contribution : contributions) {
      double rank =
          contribution.scored().detail(Detail.Anomaly.class).map(Detail.Anomaly::rank).orElse(0.0);
      if (rank >= UNUSUAL_RANK) {
        objections.add(
            "the score is ambiguous, and the app is more unusual than "
                + (int) (100 * rank)
                + "% of benign ones");
      }
    }
    return objections;
  }
}
