package amd.api.stage;

import java.io.IOException;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Turns a model file into a stage. Register it as a service with the property {@value #KIND}, and
 * it gets each file named {@code ROLE.KIND.model} in a models folder. It is thread-safe.
 */
@ConsumerType
public interface ModelLoader {
  /** The service property that names the kind of model. */
  String KIND = "kind";

  /**
   * Loads a model, or throws with a message that says what is wrong with the file. A stage that is
   * {@link java.io.Closeable} is closed after its last scan, when it is retired.
   */
  Stage load(Path model) throws IOException;
}
