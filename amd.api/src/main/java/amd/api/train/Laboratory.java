package amd.api.train;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Trains and evaluates. It is thread-safe. A failure is an {@link IOException} or an {@link
 * IllegalArgumentException} whose message is meant for the user.
 */
@ProviderType
public interface Laboratory {
  /**
   * Trains on 70% of the rows, validates on 15%, and writes a models folder.
   *
   * @return the new models' results on the other 15%
   */
  Evaluation train(Recipe recipe, long seed, Destination destination, Consumer<String> progress)
      throws IOException;

  /** Trains and tests as {@link #train} does, with seeds 1 to {@code seeds}, and keeps no model. */
  Evaluation evaluate(Recipe recipe, int seeds, Consumer<String> progress) throws IOException;

  /**
   * Tests on each of several folds in turn, trains on 85% of the other rows and validates on 15%,
   * and keeps no model.
   *
   * @param splits a folder for each fold's rows, as tables
   */
  Evaluation crossValidate(
      Recipe recipe, int folds, Optional<Path> splits, Consumer<String> progress)
      throws IOException;

  /** Tests a models folder on all rows. Of the recipe, only the data and its duplicates matter. */
  Evaluation evaluate(Recipe recipe, Path models, Consumer<String> progress) throws IOException;
}
