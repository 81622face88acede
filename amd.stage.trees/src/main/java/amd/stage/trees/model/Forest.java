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
 *
 * @param leaves those of each tree
 * @param features the forks on each of the input's first positions
 */
public record Forest(double bias, float[][] leaves, List<Forks> features) {
  private static final int LEAF_BITS = 6;
  private static final int LEAF_MASK = Tree.MAX_LEAVES - 1;

  /**
   * All forks on one feature, by ascending threshold.
   *
   * @param effects the tree, the first leaf that is ruled out and their count, in six bits each for
   *     the last two
   */
  public record Forks(float[] thresholds, int[] effects) {}

  /** Lays out trees that read some number of features. */
  public static Forest of(double bias, List<Tree> trees, int width) {
    List<List<Map.Entry<Float, Integer>>> byFeature =
        Stream.<List<Map.Entry<Float, Integer>>>generate(ArrayList::new).limit(width).toList();
    for (int tree = 0; tree < trees.size(); tree++) {
      for (Tree.Fork fork : trees.get(tree).forks()) {
        int effect = (((tree << LEAF_BITS) | fork.from()) << LEAF_BITS) | fork.count();
        byFeature.get(fork.feature()).add(Map.entry(fork.threshold(), effect));
      }
    }
    return new Forest(
        bias,
        trees.stream().map(Tree::leaves).toArray(float[][]::new),
        byFeature.stream().map(Forest::sorted).toList());
  }

  private static Forks sorted(List<Map.Entry<Float, Integer>> forks) {
    forks.sort(Map.Entry.comparingByKey());
    Forks sorted = new Forks(new float[forks.size()], new int[forks.size()]);
    for (int i = 0; i < forks.size(); i++) {
      sorted.thresholds()[i] = forks.get(i).getKey();
      sorted.effects()[i] = forks.get(i).getValue();
    }
    return sorted;
  }

  /** Whether any tree asks about the feature at a position. */
  public boolean reads(int feature) {
    return feature < features.size() && features.get(feature).effects().length > 0;
  }

  /** This forest for an input of only these positions, among which are all that it reads. */
  public Forest select(int[] positions) {
    return new Forest(bias, leaves, Arrays.stream(positions).mapToObj(features::get).toList());
  }

  double apply(float[] input) {
    long[] ruledOut = new long[leaves.length];
    for (int feature = 0; feature < features.size(); feature++) {
      if (input[feature] > 0) {
        ruleOut(features.get(feature), input[feature], ruledOut);
      }
    }
    double sum = bias;
    for (int tree = 0; tree < leaves.length; tree++) {
      sum += leaves[tree][Long.numberOfTrailingZeros(~ruledOut[tree])];
    }
    return sum;
  }

  private static void ruleOut(Forks forks, float value, long[] ruledOut) {
    float[] thresholds = forks.thresholds();
    int[] effects = forks.effects();
    for (int i = 0; i < effects.length && value > thresholds[i]; i++) {
      int effect = effects[i];
      ruledOut[effect >>> (2 * LEAF_BITS)] |=
          ((1L << (effect & LEAF_MASK)) - 1) << ((effect >>> LEAF_BITS) & LEAF_MASK);
    }
  }

  static Forest read(ModelReader in) {
    return new Forest(
        in.readDouble(),
        in.readList(in::readFloats).toArray(float[][]::new),
        in.readList(() -> new Forks(in.readFloats(), in.readInts())));
  }

  void write(ModelWriter out) {
    out.writeDouble(bias);
    out.writeList(List.of(leaves), out::writeFloats);
    out.writeList(
        features,
        forks -> {
          out.writeFloats(forks.thresholds());
          out.writeInts(forks.effects());
        });
  }
}
