package amd.stage.fusion;

import amd.api.scan.Verdict;
import amd.api.stage.Contribution;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.Stage;
import amd.model.dense.Logistic;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.osgi.service.component.annotations.Component;

/**
 * Combines calibrated scores in log-odds.
 *
 * <p>The static score is the base. The screen reads the same evidence less closely, so it counts
 * only where there is no static score. Any other role can raise the score and never lowers it,
 * since malware that keeps quiet must gain nothing.
 */
@Component
public final class ScoreFusion implements Fusion {
  /** As high as the screen, or a stage of unmeasured worth, can take a score: well into review. */
  private static final double UNPROVEN_CEILING = 0.9;

  @Override
  public Fused fuse(List<Contribution> contributions) {
    Optional<Contribution> base =
        inRole(Stage.STATIC, contributions).or(() -> inRole(Stage.SCREEN, contributions));
    List<Contribution> voices =
        contributions.stream()
            .filter(c -> !c.role().equals(Stage.STATIC) && !c.role().equals(Stage.SCREEN))
            .toList();

    double score = base.map(ScoreFusion::baseScore).orElse(0.0);
    double evidence = voices.stream().mapToDouble(ScoreFusion::evidenceOfMalware).sum();
    if (base.isPresent() && evidence > 0) {
      score = Math.max(score, Logistic.sigmoid(Logistic.logOdds(score) + evidence));
    }
    for (Contribution voice : voices) {
      if (voice.model().malwareShare().isEmpty()) {
        score = Math.max(score, Math.min(UNPROVEN_CEILING, voice.scored().score()));
      } else if (base.isEmpty()) {
        score = Math.max(score, voice.scored().score());
      } else if (voice.scored().raisesAlarm()) {
        // A dropper declares nothing, so a harmless manifest must not outweigh an alarm.
        score = Math.max(score, Verdict.REVIEW_SCORE);
      }
    }
    return new Fused(score, Fused.Method.SCORES, CrossCheck.objections(score, contributions));
  }

  private static Optional<Contribution> inRole(String role, List<Contribution> contributions) {
    return contributions.stream().filter(c -> c.role().equals(role)).findFirst();
  }

  private static double baseScore(Contribution base) {
    double score = base.scored().score();
    return base.role().equals(Stage.SCREEN) ? Math.min(UNPROVEN_CEILING, score) : score;
  }

  /** The log-likelihood ratio of a calibrated score, where it points to malware. */
  private static double evidenceOfMalware(Contribution voice) {
    OptionalDouble share = voice.model().malwareShare();
    if (share.isEmpty()) {
      return 0;
    }
    return Math.max(
        0, Logistic.logOdds(voice.scored().score()) - Logistic.logOdds(share.getAsDouble()));
  }
}
