package amd.api.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Scans apps. The runtime provides it; it is thread-safe. */
@ProviderType
public interface Detector {
  /** Scans one input. Bad input and failed stages are problems in the report, not exceptions. */
  Report scan(ScanRequest request);

  /** Every stage and fusion that is installed or loaded, serving or not. */
  List<StageInfo> stages();

  /**
   * A detector in which a models folder serves the roles that it has models for. This one is not
   * changed.
   *
   * @throws IOException if the folder holds no model, or one that cannot be loaded
   */
  Detector withModels(Path folder) throws IOException;
}
