package amd.api.scan;

import amd.api.stage.Detail;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Why a scan has its score.
 *
 * @param score the fused score by the app's features
 * @param byRoles the fused score by the stages, as exact Shapley values; its baseline is the share
 *     of malware that they assume
 * @param stages by role, for those that gave a score
 * @param callers for platform calls in the evidence, by feature, some of the app's methods that
 *     make them
 */
public record Explanation(
    Attribution score,
    Attribution byRoles,
    Map<String, OfStage> stages,
    Map<String, List<String>> callers) {
  public Explanation {
    stages = Map.copyOf(stages);
    callers = Map.copyOf(callers);
  }

  /**
   * Shapley values. The baseline and the weights add up to the score.
   *
   * @param baseline the score with none of the parts, or 0 if there would be no score
   * @param weights the highest first, and none that is zero
   */
  public record Attribution(double baseline, List<Weight> weights) {
    public Attribution {
      weights = List.copyOf(weights);
    }
  }

  /** How much one part adds to a score, or takes from it. */
  public record Weight(String name, double weight) {}

  /**
   * Why one stage has its score.
   *
   * @param calls by the kinds of event in the trace, if it read one
   * @param steps by ranges of the trace's steps, named as in {@code 4-7}
   * @param details what the stage itself says
   */
  public record OfStage(
      Attribution features,
      Optional<Attribution> calls,
      Optional<Attribution> steps,
      List<Detail> details) {
    public OfStage {
      details = List.copyOf(details);
    }
  }
}
