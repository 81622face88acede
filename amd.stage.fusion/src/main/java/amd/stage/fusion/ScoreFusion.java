package amd.stage.fusion;

import amd.api.scan.Verdict;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.Stage;
import amd.model.dense.Logistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Combines calibrated scores in log-odds.
 *
 * <p>The base is the static score, pooled with that of the trees. The screen reads the same
 * evidence less closely, so it counts only where both are missing. Any other role can raise the
 * score and never lowers it, since malware that keeps quiet must gain nothing. Of the roles that
 * judge the recordings, the most alarmed one counts, since they all saw the same run.
 */
@Component
public final class ScoreFusion implements Fusion {
  /** As high as the screen, or a stage of unmeasured worth, can take a score: well into review. */
  private static final double UNPROVEN_CEILING = 0.9;

  /** The trees' weight in the pool. They are the better of the two on validation rows. */
  private static final double TREES_WEIGHT = 0.75;

  /** The roles that read what an app declares and contains. */
  static final Set<String> STATIC_ROLES = Set.of(Stage.SCREEN, Stage.STATIC, Stage.TREES);

  @Override
  public Fused fuse(List<Contribution> contributions) {
    Optional<Double> base = base(contributions);
    List<Contribution> voices = voices(contributions);
    double score = base.orElse(0.0);
    double recorded = 0;
    double evidence = 0;
    for (Contribution voice : voices) {
      if (voice.isOfRecording()) {
        recorded = Math.max(recorded, evidenceOfMalware(voice));
      } else {
        evidence += evidenceOfMalware(voice);
      }
    }
    evidence += recorded;
    if (base.isPresent() && evidence > 0) {
      score = Math.max(score, Logistic.sigmoid(Logistic.logOdds(score) + evidence));
    }
    for (Contribution voice : voices) {
      if (voice.model().malwareShare().isEmpty() || base.isEmpty()) {
        score = Math.max(score, onItsOwn(voice));
      } else if (voice.scored().raisesAlarm()) {
        // A dropper declares nothing, so a harmless manifest must not outweigh an alarm.
        score = Math.max(score, Verdict.REVIEW_SCORE);
      }
    }
    return new Fused(score, Fused.Method.SCORES, CrossCheck.objections(score, contributions));
  }

  /** Those of the roles that are not static. */
  static List<Contribution> voices(List<Contribution> contributions) {
    List<Contribution> voices = new ArrayList<>(contributions);
    voices.removeIf(contribution -> STATIC_ROLES.contains(contribution.role()));
    return voices;
  }

  /** How far a voice can take the score by itself. */
  static double onItsOwn(Contribution voice) {
    return Math.min(
        voice.model().malwareShare().isEmpty() ? UNPROVEN_CEILING : 1, voice.scored().score());
  }

  /** The score of the static evidence alone. */
  static Optional<Double> base(List<Contribution> contributions) {
    Optional<Assessment.Scored> deep = inRole(Stage.STATIC, contributions);
    Optional<Assessment.Scored> trees = inRole(Stage.TREES, contributions);
    if (deep.isPresent() && trees.isPresent()) {
      return Optional.of(pool(deep.get(), trees.get()));
    }
    return deep.or(() -> trees)
        .map(Assessment.Scored::score)
        .or(
            () ->
                inRole(Stage.SCREEN, contributions)
                    .map(screen -> Math.min(UNPROVEN_CEILING, screen.score())));
  }

  /** Both saw the same evidence, so their log-odds are averaged and not added. */
  private static double pool(Assessment.Scored deep, Assessment.Scored trees) {
    double logOdds =
        TREES_WEIGHT * Logistic.logOdds(trees.score())
            + (1 - TREES_WEIGHT) * Logistic.logOdds(deep.score());
    return Math.max(
        Logistic.sigmoid(logOdds),
        trees.detail(Detail.Floor.class).map(Detail.Floor::score).orElse(0.0));
  }

  private static Optional<Assessment.Scored> inRole(String role, List<Contribution> contributions) {
    for (Contribution contribution : contributions) {
      if (contribution.role().equals(role)) {
        return Optional.of(contribution.scored());
      }
    }
    return Optional.empty();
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
