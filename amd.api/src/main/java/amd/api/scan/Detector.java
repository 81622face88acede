package amd.api.scan;

import amd.api.sample.Feed;
import amd.api.stage.LiveStage;
import amd.api.stage.Moment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** Scans apps. The runtime provides it; it is thread-safe. */
@ProviderType
public interface Detector {
  /** Scans one input. Bad input and failed stages are problems in the report, not exceptions. */
  Report scan(ScanRequest request);

  /**
   * Scans as {@link #scan} does, and hands over the dynamic stage's view of each step at once, if
   * that is a {@link LiveStage}. With a {@link Feed}, it returns when the recording ends.
   */
  Report watch(ScanRequest request, Consumer<Moment> moments);

  /** Every stage and fusion that is installed or loaded, serving or not. */
  List<StageInfo> stages();

  /**
   * A detector in which a models folder serves the roles that it has models for. This one is not
   * changed.
   *
   * @throws IOException if the folder holds no model, or one that cannot be loaded
   */
  Detector withModels(Path folder) throws IOException;

  /**
   * A detector that has the thresholds and lists of a policy file. This one is not changed, and the
   * two count their drift together.
   *
   * @throws IOException if the file cannot be read, or has a line that is no rule
   */
  Detector withPolicy(Path file) throws IOException;

  /** How far this detector's latest scans are from what its static model was trained on. */
  Drift drift();

  /** A detector in which no stage serves a role, to measure what that role adds. */
  Detector without(String role);
}
