package amd.stage.trees.model;

import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A sum of trees, laid out by feature as in QuickScorer (Lucchese and others, SIGIR 2015). Each
 * value rules out leaves, and a tree ends in its first leaf that is left. No tree is walked, and a
 * feature that is zero costs nothing.
 */
public final class Forest {
  private final double bias;
  private final float[][] leaves;
  private final List<Forks> features;

  /** Takes the leaves of each tree, and the forks on each of the input's first positions. */
  private Forest(double bias, float[][] leaves, List<Forks> features) {
    this.bias = bias;
    this.leaves = leaves;
    this.features = features;
  }

  /** Lays out trees that read some number of features. */
  public static Forest of(double bias, List<Tree> trees, int width) {
    List<List<Map.Entry<Float, Integer>>> byFeature =
        Stream.<List<Map.Entry<Float, Integer>>>generate(ArrayList::new).limit(width).toList();
    for (int tree = 0; tree < trees.size(); tree++) {
      for (Tree.Fork fork : trees.get(tree).forks()) {
        byFeature.get(fork.feature()).add(Map.entry(fork.threshold(), Forks.effect(tree, fork)));
      }
    }
    return new Forest(
        bias,
        trees.stream().map(Tree::leaves).toArray(float[][]::new),
        byFeature.stream().map(forks -> Forks.sorted(forks, trees.size())).toList());
  }

  /** Whether any tree asks about the feature at a position. */
  public boolean reads(int feature) {
    return feature < features.size() && !features.get(feature).isEmpty();
  }

  /** This forest for an input of only these positions, among which are all that it reads. */
  public Forest select(int[] positions) {
    return new Forest(bias, leaves, Arrays.stream(positions).mapToObj(features::get).toList());
  }

  double apply(float[] input) {
    long[] ruledOut = new long[leaves.length];
    for (int feature = 0, width = features.size(); feature < width; feature++) {
      if (input[feature] > 0) {
        features.get(feature).ruleOut(input[feature], ruledOut);
      }
    }
    double sum = bias;
    for (int tree = 0; tree < leaves.length; tree++) {
      sum += leaves[tree][Long.numberOfTrailingZeros(~ruledOut[tree])];
    }
    return sum;
  }

  static Forest read(ModelReader in) {
    double bias = in.readDouble();
    float[][] leaves = in.readList(in::readFloats).toArray(float[][]::new);
    return new Forest(bias, leaves, in.readList(() -> Forks.read(in, leaves.length)));
  }

  void write(ModelWriter out) {
    out.writeDouble(bias);
    out.writeList(List.of(leaves), out::writeFloats);
    out.writeList(features, forks -> forks.write(out));
  }
}
