package amd.addon.sequence;

import amd.api.sample.Channel;
import amd.api.sample.Sample;
import amd.api.stage.Detail;
import amd.lib.ort.Session;
import amd.model.classify.Classes;
import amd.model.classify.Classifier;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs the LSTM on ONNX Runtime. */
final class SequenceClassifier implements Classifier {
  private final SequenceModel model;
  private final Session session;

  SequenceClassifier(SequenceModel model) throws IOException {
    this.model = model;
    session = Session.onCpu(model.graph());
  }

  @Override
  public Classes classes() {
    return model.classes();
  }

  @Override
  public Opinion classify(Sample sample) {
    Optional<float[]> ids = model.encoder().encode(sample);
    if (ids.isEmpty()) {
      return new Withheld(model.encoder().shortfall(sample));
    }
    List<float[]> outputs = session.run(List.of(ids.get()));
    return new Given(
        outputs.get(0),
        outputs.get(1),
        model.encoder().origin() == Origin.SANDBOX
            ? List.of(new Detail.Heard(Set.of(Channel.HOOKS)))
            : List.of());
  }

  @Override
  public void close() {
    session.close();
  }
}
