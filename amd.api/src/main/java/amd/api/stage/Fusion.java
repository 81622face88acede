package amd.api.stage;

import java.util.List;
import java.util.OptionalDouble;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Combines the stages' scores. Register it as a service; the one with the highest {@code
 * service.ranking} serves. It is called from many threads.
 */
@ConsumerType
public interface Fusion {
  /** Combines one or more contributions, at most one for each role. */
  Fused fuse(List<Contribution> contributions);

  /** What makes the scores. By default it is the class itself. */
  default ModelInfo model() {
    return new ModelInfo(getClass().getName(), OptionalDouble.empty());
  }
}
