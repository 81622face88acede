package amd.stage.dbn.model;

import amd.api.sample.Sample;
import amd.model.dense.Affine;
import amd.model.dense.Squash;
import amd.model.feature.FeatureEncoder;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.List;
import java.util.Optional;

/**
 * A fine-tuned deep belief network.
 *
 * @param hidden sigmoid layers; the first has centring and PCA folded into it, so it reads the
 *     encoder's sparse output directly
 * @param output the softmax over two classes, as the one difference of its logits
 */
public record BeliefNetwork(FeatureEncoder encoder, List<Affine> hidden, Affine output) {
  /** The kind of model. */
  public static final String KIND = "dbn";

  /** Its file. */
  public static final ModelFormat<BeliefNetwork> FORMAT =
      new ModelFormat<>(KIND, 1, BeliefNetwork::read, BeliefNetwork::write);

  /**
   * The network's answer.
   *
   * @param logOdds of malware, not calibrated
   */
  public record Activation(double logOdds, float[] topLayer) {}

  /** Runs the network, unless none of its features was observed. */
  public Optional<Activation> activate(Sample sample) {
    FeatureEncoder.Encoded input = encoder.encode(sample);
    return input.observed() == 0 ? Optional.empty() : Optional.of(activate(input.values()));
  }

  /** Runs it on what its encoder gives. */
  public Activation activate(float[] input) {
    float[] units = input;
    for (Affine layer : hidden) {
      units = Squash.sigmoid(layer.apply(units));
    }
    return new Activation(output.apply(units)[0], units);
  }

  private static BeliefNetwork read(ModelReader in) {
    return new BeliefNetwork(
        FeatureEncoder.read(in), in.readList(() -> Affine.read(in)), Affine.read(in));
  }

  private void write(ModelWriter out) {
    encoder.write(out);
    out.writeList(hidden, layer -> layer.write(out));
    output.write(out);
  }
}
