package amd.api.stage;

import amd.api.sample.Sample;
import amd.api.sample.Trace;
import java.util.List;
import java.util.OptionalDouble;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Scores samples. Register it as a service with the property {@value #ROLE}. Of the stages in one
 * role, the one with the highest {@code service.ranking} serves; a new role adds a voice. It is
 * called from many threads.
 */
@ConsumerType
public interface Stage {
  /** The service property that names the role. */
  String ROLE = "role";

  /** The role that runs first, and may clear a plainly benign app. */
  String SCREEN = "screen";

  /** The role that judges what an app declares and contains. It is skipped for a cleared app. */
  String STATIC = "static";

  /** The role that judges what an app did, from its {@link Trace}. */
  String DYNAMIC = "dynamic";

  /**
   * The role that reads the static evidence a second time, and whose score is pooled with the
   * static one. A model that names its training serves only beside the static model of that
   * training.
   */
  String TREES = "trees";

  /** Judges a sample. Whatever it throws becomes a problem in the report. */
  Assessment assess(Sample sample);

  /**
   * What only the stage can say of how it judged a sample, such as a {@link Detail.Decision}. It is
   * asked only for an explanation, whose Shapley values need nothing but {@link #assess}.
   */
  default List<Detail> explain(Sample sample) {
    return List.of();
  }

  /** What makes the scores. By default it is the class itself, and is not calibrated. */
  default ModelInfo model() {
    return new ModelInfo(getClass().getName(), OptionalDouble.empty());
  }
}
