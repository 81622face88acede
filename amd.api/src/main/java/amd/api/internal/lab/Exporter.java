package amd.api.internal.lab;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** Writes models as a models folder in ONNX. It is thread-safe. */
@ProviderType
public interface Exporter {
  /** How weights are stored. */
  enum Precision {
    FP32,
    FP16,
    INT8,
    /**
     * Weights of 8 bits and values of 16 throughout, in fixed shapes, as Qualcomm's Hexagon needs.
     */
    QNN
  }

  /**
   * Exports the belief network and the GRU of a folder, or the default ones, and copies its other
   * models.
   *
   * @param pruned the share of each layer's weights, the smallest, that is set to zero
   * @return the files that it wrote
   */
  List<Path> export(
      Optional<Path> models, Precision precision, double pruned, Destination destination)
      throws IOException;
}
