package amd.runtime.scan;

import amd.api.sample.Problem;
import amd.api.scan.Verdict;
import amd.api.stage.Fused;
import java.util.List;
import java.util.Optional;

/** From a score to a verdict. A problem never hides a detection, and never ends in allow. */
final class Policy {
  private Policy() {}

  static Verdict verdict(Optional<Fused> fused, List<Problem> problems, boolean suspect) {
    if (fused.isEmpty()) {
      return Verdict.UNKNOWN;
    }
    double score = fused.get().score();
    if (score >= Verdict.BLOCK_SCORE) {
      return Verdict.BLOCK;
    }
    if (score >= Verdict.REVIEW_SCORE) {
      return Verdict.REVIEW;
    }
    if (!problems.isEmpty()) {
      return Verdict.UNKNOWN;
    }
    return score >= Verdict.MONITOR_SCORE || suspect ? Verdict.MONITOR : Verdict.ALLOW;
  }
}
