package amd.stage.dtknn.model;

import amd.api.sample.Sample;
import amd.model.dense.Logistic;
import amd.model.feature.FeatureEncoder;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.OptionalDouble;

/** A pruned decision tree over a few features. */
public record ScreenTree(FeatureEncoder encoder, Node root) {
  /** The kind of model. */
  public static final String KIND = "dtknn";

  /** Its file. */
  public static final ModelFormat<ScreenTree> FORMAT =
      new ModelFormat<>(KIND, 1, ScreenTree::read, ScreenTree::write);

  /** Stands where a split has the position of its feature. */
  private static final int LEAF = -1;

  /**
   * The log-odds of malware, not calibrated. It is empty unless every feature was observed, since
   * the screen must not clear an app on a guess.
   */
  public OptionalDouble logOdds(Sample sample) {
    FeatureEncoder.Encoded input = encoder.encode(sample);
    if (input.observed() < input.values().length) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(Logistic.logOdds(root.malwareShare(input.values())));
  }

  private static ScreenTree read(ModelReader in) {
    return new ScreenTree(FeatureEncoder.read(in), readNode(in));
  }

  private static Node readNode(ModelReader in) {
    int feature = in.readInt();
    if (feature == LEAF) {
      return new Leaf(
          in.readDouble(),
          in.readList(
              () ->
                  new Neighbour(in.readFloats(), in.readInt(), in.readDouble(), in.readDouble())));
    }
    return new Split(feature, in.readDouble(), readNode(in), readNode(in));
  }

  private void write(ModelWriter out) {
    encoder.write(out);
    writeNode(root, out);
  }

  private static void writeNode(Node node, ModelWriter out) {
    if (node instanceof Split split) {
      out.writeInt(split.feature());
      out.writeDouble(split.threshold());
      writeNode(split.low(), out);
      writeNode(split.high(), out);
    } else if (node instanceof Leaf leaf) {
      out.writeInt(LEAF);
      out.writeDouble(leaf.share());
      out.writeList(
          leaf.neighbours(),
          neighbour -> {
            out.writeFloats(neighbour.values());
            out.writeInt(neighbour.rows());
            out.writeDouble(neighbour.benign());
            out.writeDouble(neighbour.malware());
          });
    }
  }
}
