package amd.train.stages.fusion;

import amd.api.sample.Sample;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.Release;
import amd.model.trace.Reading;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.fusion.model.Head;
import amd.train.stages.dbn.DbnDraft;
import amd.train.stages.gru.GruDraft;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** A head that is not yet calibrated, with the two networks as its training left them. */
record HeadDraft(Head head, DbnDraft belief, GruDraft recurrent) implements Draft {
  @Override
  public OptionalDouble logOdds(Sample sample) {
    Optional<BeliefNetwork.Activation> declared = belief.network().activate(sample);
    Optional<Reading.Glance> recorded = Reading.of(recurrent.model().network(), sample);
    return declared.isPresent() && recorded.isPresent()
        ? OptionalDouble.of(
            head.logOdds(List.of(declared.get().topLayer(), recorded.get().embedding())))
        : OptionalDouble.empty();
  }

  @Override
  public List<Example> forCalibration(List<Example> validation) {
    return recurrent.forCalibration(validation);
  }

  @Override
  public Map<String, Draft> retuned() {
    return Map.of(Stage.STATIC, belief, Stage.DYNAMIC, recurrent);
  }

  @Override
  public void write(Path file, Release release) throws IOException {
    Head.FORMAT.write(file, head, release);
  }
}
