package amd.stage.dtknn.model;

import amd.api.sample.Sample;
import amd.model.dense.Logistic;
import amd.model.feature.FeatureEncoder;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.Optional;

/**
 * A pruned decision tree over a few features.
 *
 * @param blindSpots flags that point to malware, and that the tree does not read
 */
public record ScreenTree(FeatureEncoder encoder, Node root, FeatureEncoder blindSpots) {
  /** The kind of model. */
  public static final String KIND = "dtknn";

  /** Far more than training grows, and far less than the stack holds. */
  private static final int MAX_DEPTH = 200;

  /** Its file. */
  public static final ModelFormat<ScreenTree> FORMAT =
      new ModelFormat<>(KIND, 1, ScreenTree::read, ScreenTree::write);

  /** Stands where a split has the position of its feature. */
  private static final int LEAF = -1;

  /**
   * The tree's answer.
   *
   * @param logOdds of malware, not calibrated
   * @param mayClear whether the answer rests on a proven leaf, with no blind spot in the app
   */
  public record Answer(double logOdds, boolean mayClear) {}

  /** It is empty unless every feature was observed: the screen must not clear on a guess. */
  public Optional<Answer> answer(Sample sample) {
    FeatureEncoder.Encoded input = encoder.encode(sample);
    if (input.observed() < input.values().length) {
      return Optional.empty();
    }
    Leaf leaf = root.leaf(input.values());
    return Optional.of(
        new Answer(
            Logistic.logOdds(leaf.malwareShare(input.values())),
            leaf.proven() && !hasBlindSpot(sample)));
  }

  private boolean hasBlindSpot(Sample sample) {
    for (float flag : blindSpots.encode(sample).values()) {
      if (flag > 0) {
        return true;
      }
    }
    return false;
  }

  private static ScreenTree read(ModelReader in) {
    return new ScreenTree(
        FeatureEncoder.read(in), readNode(in, MAX_DEPTH), FeatureEncoder.read(in));
  }

  private static Node readNode(ModelReader in, int levelsLeft) {
    int feature = in.readInt();
    if (feature == LEAF) {
      return new Leaf(
          in.readDouble(),
          in.readInt() != 0,
          in.readList(
              () ->
                  new Neighbour(in.readFloats(), in.readInt(), in.readDouble(), in.readDouble())));
    }
    if (levelsLeft == 0) {
      throw new IllegalArgumentException("its tree is deeper than " + MAX_DEPTH);
    }
    return new Split(
        feature, in.readDouble(), readNode(in, levelsLeft - 1), readNode(in, levelsLeft - 1));
  }

  private void write(ModelWriter out) {
    encoder.write(out);
    writeNode(root, out);
    blindSpots.write(out);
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
      out.writeInt(leaf.proven() ? 1 : 0);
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
