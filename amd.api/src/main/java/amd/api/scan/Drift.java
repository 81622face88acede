package amd.api.scan;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * How far the latest apps are from those that the static model was trained on.
 *
 * @param apps how many were compared; those with a recording, or without a score, are not
 * @param scoreShift the population stability index of their scores, against the best-fitting mix of
 *     the validation rows' two classes; empty if the model states no such scores
 * @param unfamiliarShare the share that asks for an Android permission that the training data
 *     lacked
 * @param unfamiliar the share that asks for each such permission, the commonest first
 * @param reasons why to retrain; none while the apps are like the training data, or fewer than
 *     {@value #MIN_APPS}
 */
public record Drift(
    int apps,
    OptionalDouble scoreShift,
    double unfamiliarShare,
    List<Map.Entry<String, Double>> unfamiliar,
    List<String> reasons) {
  /** Fewer apps differ from any reference by chance. */
  public static final int MIN_APPS = 200;

  public Drift {
    unfamiliar = List.copyOf(unfamiliar);
    reasons = List.copyOf(reasons);
  }
}
