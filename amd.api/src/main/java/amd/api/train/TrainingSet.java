package amd.api.train;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that a trainer may learn from.
 *
 * @param validation for choices such as when to stop
 * @param features the names of those that every source observes; no other may be used
 * @param settings a value for each of the trainer's settings
 * @param drafts those of the roles that were trained before, by role
 * @param base the models to fine-tune; a trainer that cannot starts afresh
 */
public record TrainingSet(
    List<Example> training,
    List<Example> validation,
    Set<String> features,
    Map<String, String> settings,
    Map<String, Draft> drafts,
    Optional<Base> base,
    long seed) {
  public TrainingSet {
    training = List.copyOf(training);
    validation = List.copyOf(validation);
    features = Set.copyOf(features);
    settings = Map.copyOf(settings);
    drafts = Map.copyOf(drafts);
  }
}
