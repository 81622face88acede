package amd.api.internal.lab;

import java.io.IOException;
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

  /** Trains and tests by a protocol, and keeps no model. */
  Evaluation evaluate(Recipe recipe, Study study, Consumer<String> progress) throws IOException;
}
