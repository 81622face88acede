package amd.stage.fusion;

import amd.api.scan.Verdict;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import amd.api.stage.Fused;
import amd.api.stage.Fusion;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import amd.model.file.StoredModel;
import amd.stage.fusion.model.Head;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Fuses embeddings where all that the head was trained on are there, and scores otherwise. The
 * head's score takes the place of the pooled static one, so other roles still count.
 */
final class LearnedFusion implements Fusion {
  private final StoredModel<Head> stored;
  private final Fusion scores = new ScoreFusion();

  LearnedFusion(StoredModel<Head> stored) {
    this.stored = stored;
  }

  @Override
  public Fused fuse(List<Contribution> contributions) {
    List<Contribution> heard =
        stored.model().spaces().stream()
            .flatMap(space -> contributions.stream().filter(c -> isIn(space, c)).limit(1))
            .toList();
    if (heard.size() < stored.model().spaces().size()) {
      return scores.fuse(contributions);
    }
    double logOdds =
        stored
            .model()
            .logOdds(
                heard.stream().map(c -> c.scored().embedding().orElseThrow().values()).toList());
    double score = stored.release().calibration().score(logOdds);
    double declared = ScoreFusion.base(contributions).orElse(0.0);
    if (heard.stream().anyMatch(c -> c.scored().detail(Detail.Quiet.class).isPresent())) {
      score = Math.max(score, declared);
    }
    List<Contribution> rest = new ArrayList<>(contributions);
    rest.removeIf(c -> heard.contains(c) || ScoreFusion.STATIC_ROLES.contains(c.role()));
    // A run that the head has heard must not count twice, so others that judge it stand apart.
    if (heard.stream().anyMatch(Contribution::isOfRecording)) {
      List<Contribution> apart = new ArrayList<>(contributions);
      apart.removeIf(
          c ->
              !ScoreFusion.STATIC_ROLES.contains(c.role())
                  && !(rest.contains(c) && c.isOfRecording()));
      if (rest.removeIf(Contribution::isOfRecording)) {
        score = Math.max(score, scores.fuse(apart).score());
      }
    }
    List<Detail> details = heard.stream().flatMap(c -> c.scored().details().stream()).toList();
    rest.add(
        0,
        new Contribution(
            Stage.STATIC, model(), new Assessment.Scored(score, Optional.empty(), details)));
    Fused fused = scores.fuse(rest);

    List<String> cautions = new ArrayList<>(fused.cautions());
    if (declared >= Verdict.REVIEW_SCORE && fused.score() < Verdict.REVIEW_SCORE) {
      cautions.add("only its recording speaks for the app, and malware can sleep in a sandbox");
    }
    if (fused.score() < Verdict.REVIEW_SCORE
        && heard.stream().anyMatch(c -> c.scored().raisesAlarm())) {
      cautions.add("its recording raised the alarm");
    }
    return new Fused(fused.score(), Fused.Method.EMBEDDINGS, cautions);
  }

  private static boolean isIn(String space, Contribution contribution) {
    return contribution
        .scored()
        .embedding()
        .filter(embedding -> embedding.space().equals(space))
        .isPresent();
  }

  @Override
  public ModelInfo model() {
    return stored.info();
  }
}
