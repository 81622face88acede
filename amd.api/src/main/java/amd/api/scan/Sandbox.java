package amd.api.scan;

import java.io.IOException;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Runs apps and records them. Register it as a service, and an app that lands in review is run
 * through it and scored again. It is called from many threads.
 */
@ConsumerType
public interface Sandbox {
  /** Whether it is set up to run apps. */
  default boolean isEnabled() {
    return true;
  }

  /**
   * Runs an app, and writes the recordings of that run into an empty folder.
   *
   * @throws IOException if the run failed; what it did record is scored all the same
   */
  void record(Path app, Path folder) throws IOException, InterruptedException;
}
