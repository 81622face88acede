package amd.api.sample;

import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/** What an app did: all recordings of one run, as one timeline. */
@ConsumerType
public interface Trace {
  /**
   * Hands over the steps in order of time. Nothing is kept, so each call reads the recordings
   * again. What cannot be read becomes a problem of the sample.
   */
  void forEachStep(Consumer<Step> steps);
}
