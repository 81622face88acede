package amd.api.internal;

import amd.api.sample.Sample;
import amd.api.scan.Explanation;
import amd.api.stage.Contribution;
import amd.api.stage.Fusion;
import amd.api.stage.Stage;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Explains a scan by scoring altered samples. The runtime calls it, from many threads. */
@ProviderType
public interface Explainer {
  /** A stage, with what it said of the unaltered sample. */
  record Witness(Stage stage, Contribution contribution) {}

  /** Takes the stages that gave a score, and the fusion that combined them. */
  Explanation explain(Sample sample, List<Witness> witnesses, Fusion fusion);
}
