package amd.train.stages.dbn;

import amd.api.sample.Sample;
import amd.api.train.Draft;
import amd.api.train.Release;
import amd.stage.dbn.model.BeliefNetwork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalDouble;

/** A belief network that is not yet calibrated. */
public interface DbnDraft extends Draft {
  /** The network as it will serve. */
  BeliefNetwork network();

  @Override
  default OptionalDouble logOdds(Sample sample) {
    return network().activate(sample).stream()
        .mapToDouble(BeliefNetwork.Activation::logOdds)
        .findFirst();
  }

  @Override
  default void write(Path file, Release release) throws IOException {
    BeliefNetwork.FORMAT.write(file, network(), release);
  }
}
