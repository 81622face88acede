package amd.api.stage;

import java.io.IOException;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Turns a model file into a fusion. Register it as a service with the property {@value
 * ModelLoader#KIND}, and it gets each file named {@code fusion.KIND.model} in a models folder. It
 * is thread-safe.
 */
@ConsumerType
public interface FusionLoader {
  /** Loads a model, or throws with a message that says what is wrong with the file. */
  Fusion load(Path model) throws IOException;
}
