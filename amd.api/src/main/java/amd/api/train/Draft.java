package amd.api.train;

import amd.api.sample.Sample;
import amd.api.stage.Embedding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.osgi.annotation.versioning.ConsumerType;

/** A model that is fitted, and not yet calibrated. A trainer implements it. */
@ConsumerType
public interface Draft {
  /** The raw log-odds of malware, or empty where the stage would abstain. */
  OptionalDouble logOdds(Sample sample);

  /** The embedding that its stage will give, from which a fusion can learn. */
  default Optional<Embedding> embedding(Sample sample) {
    return Optional.empty();
  }

  /** For a screen: whether it would clear this sample, if the score were low enough. */
  default boolean mayClear(Sample sample) {
    return true;
  }

  /** The validation rows as calibration is to see them, in the same order. */
  default List<Example> forCalibration(List<Example> validation) {
    return validation;
  }

  /** For a fusion that trained the stages further: the drafts that replace theirs, by role. */
  default Map<String, Draft> retuned() {
    return Map.of();
  }

  /** Writes the model, as the loader of its kind reads it. */
  void write(Path file, Release release) throws IOException;
}
