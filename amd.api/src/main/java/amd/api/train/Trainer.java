package amd.api.train;

import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Fits one kind of model. Register it as a service with the properties {@code role} and {@code
 * kind}; the one with the highest {@code service.ranking} trains a role. The role {@code fusion} is
 * trained last. It is thread-safe.
 */
@ConsumerType
public interface Trainer {
  /** The name and the default of each setting that it has. */
  Map<String, String> settings();

  /**
   * The facets that a plugin's trainer learns from. Each is extracted once for every row and kept,
   * so it must be a small, immutable value whose {@code hashCode} follows its content.
   */
  default Set<Class<?>> facets() {
    return Set.of();
  }

  /** Whether it can learn families from data without benign rows. */
  default boolean tellsFamilies() {
    return false;
  }

  /** Whether the data has what it learns from. By default that is any static feature. */
  default boolean canTrain(TrainingSet set) {
    return !set.features().isEmpty();
  }

  /**
   * Fits a model. The same training set gives the same model.
   *
   * @param progress takes a few words on the step that has begun
   * @throws IllegalArgumentException if a setting or the data is unfit, with a message for the user
   */
  Draft train(TrainingSet set, Consumer<String> progress);
}
