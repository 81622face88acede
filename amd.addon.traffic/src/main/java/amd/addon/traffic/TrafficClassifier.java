package amd.addon.traffic;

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

/** Runs the CNN on ONNX Runtime, and then the vote. The embedding is what the vote reads. */
final class TrafficClassifier implements Classifier {
  private final TrafficModel model;
  private final Optional<Session> session;

  TrafficClassifier(TrafficModel model) throws IOException {
    this.model = model;
    session =
        model.graph().isEmpty()
            ? Optional.empty()
            : Optional.of(Session.onCpu(model.graph().get()));
  }

  @Override
  public Classes classes() {
    return model.classes();
  }

  @Override
  public Opinion classify(Sample sample) {
    boolean captures = model.encoder().readsCaptures();
    Optional<float[]> row = model.encoder().encode(sample);
    if (row.isEmpty()) {
      return new Withheld(
          captures
              ? "there is no capture with TCP in it"
              : "its model reads a table's own columns, which no capture has");
    }
    List<float[]> outputs = reduce(row.get());
    return new Given(
        model.vote().map(vote -> vote.predict(outputs.get(1))).orElse(outputs.get(0)),
        outputs.get(1),
        captures ? List.of(new Detail.Heard(Set.of(Channel.PACKETS))) : List.of());
  }

  /** The CNN's probabilities and its features. Without a CNN, the row stands for both. */
  List<float[]> reduce(float[] row) {
    return session.map(network -> network.run(List.of(row))).orElse(List.of(row, row));
  }

  @Override
  public void close() {
    session.ifPresent(Session::close);
  }
}
