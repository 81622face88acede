package amd.api.stage;

import amd.api.sample.Sample;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/** A stage that can judge a trace step by step, while the app still runs. */
@ConsumerType
public interface LiveStage extends Stage {
  /** Judges a sample, and hands over a moment for each step as soon as it has read it. */
  Assessment follow(Sample sample, Consumer<Moment> moments);

  @Override
  default Assessment assess(Sample sample) {
    return follow(sample, moment -> {});
  }
}
