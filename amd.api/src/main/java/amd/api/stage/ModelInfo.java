package amd.api.stage;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a stage says of its model.
 *
 * @param id changes whenever the scores can
 * @param malwareShare the share of malware among all apps for which a score is a probability; empty
 *     if the scores were never calibrated
 */
public record ModelInfo(String id, OptionalDouble malwareShare, Optional<Lineage> lineage) {
  /** That of a stage which waits to be trained. It serves only where no other has its role. */
  public static final ModelInfo NONE = new ModelInfo("none", OptionalDouble.empty());

  /** A model that says nothing of its training. */
  public ModelInfo(String id, OptionalDouble malwareShare) {
    this(id, malwareShare, Optional.empty());
  }

  /** Whether it is {@link #NONE}. */
  public boolean isUntrained() {
    return id.equals(NONE.id);
  }

  /** Whether it may serve beside another: it names no training, or the other one's. */
  public boolean belongsWith(ModelInfo other) {
    return lineage.isEmpty()
        || lineage.map(Lineage::training).equals(other.lineage.map(Lineage::training));
  }

  public ModelInfo {
    double share = malwareShare.orElse(0.5);
    if (!(share > 0 && share < 1)) {
      throw new IllegalArgumentException(
          "the share of malware " + share + " is not between 0 and 1");
    }
  }
}
