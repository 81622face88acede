package amd.api.train;

import amd.api.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalDouble;
import org.osgi.annotation.versioning.ConsumerType;

/** A model that is fitted, and not yet calibrated. A trainer implements it. */
@ConsumerType
public interface Draft {
  /** The raw log-odds of malware, or empty where the stage would abstain. */
  OptionalDouble logOdds(Sample sample);

  /** For a screen: whether it would clear this sample, if the score were low enough. */
  default boolean mayClear(Sample sample) {
    return true;
  }

  /** Writes the model, as the loader of its kind reads it. */
  void write(Path file, Release release) throws IOException;
}
