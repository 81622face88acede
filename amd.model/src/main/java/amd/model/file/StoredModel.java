package amd.model.file;

import amd.api.stage.ModelInfo;
import amd.api.train.Release;
import java.util.OptionalDouble;

/**
 * A model as it was read from its file.
 *
 * @param id the kind and the start of the file's checksum
 * @param space names the embeddings that its weights make, whatever its calibration
 * @param <M> the model in memory
 */
public record StoredModel<M>(String id, String space, M model, Release release) {

  /** What a stage that serves this model says of it. */
  public ModelInfo info() {
    return new ModelInfo(
        id,
        OptionalDouble.of(release.calibration().malwareShare()),
        LineageLines.parse(release.provenance()));
  }
}
