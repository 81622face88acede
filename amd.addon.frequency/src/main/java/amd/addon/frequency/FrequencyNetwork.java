package amd.addon.frequency;

import amd.api.sample.Channel;
import amd.api.sample.Sample;
import amd.api.stage.Detail;
import amd.model.classify.Classes;
import amd.model.classify.Classifier;
import amd.model.dense.Affine;
import amd.model.dense.Logistic;
import amd.model.dense.Squash;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The trained network. Its embedding is the top hidden layer.
 *
 * @param layers rectified, but for the last, which gives the logits
 */
record FrequencyNetwork(CountEncoder encoder, Classes classes, List<Affine> layers)
    implements Classifier {
  /** The role, and the kind of model. */
  static final String NAME = "frequency";

  static final ModelFormat<FrequencyNetwork> FORMAT =
      new ModelFormat<>(NAME, 1, FrequencyNetwork::read, FrequencyNetwork::write);

  @Override
  public Opinion classify(Sample sample) {
    Optional<float[]> input = encoder.encode(sample);
    if (input.isEmpty()) {
      return new Withheld(encoder.shortfall(sample));
    }
    float[] units = input.get();
    for (Affine layer : layers.subList(0, layers.size() - 1)) {
      units = Squash.rectify(layer.apply(units));
    }
    Set<Channel> heard =
        encoder.tallies().stream()
            .flatMap(tally -> tally.channels().stream())
            .collect(Collectors.toSet());
    return new Given(
        Logistic.softmax(layers.get(layers.size() - 1).apply(units)),
        units,
        heard.isEmpty() ? List.of() : List.of(new Detail.Heard(heard)));
  }

  private static FrequencyNetwork read(ModelReader in) {
    return new FrequencyNetwork(
        CountEncoder.read(in), Classes.read(in), in.readList(() -> Affine.read(in)));
  }

  private void write(ModelWriter out) {
    encoder.write(out);
    classes.write(out);
    out.writeList(layers, layer -> layer.write(out));
  }
}
