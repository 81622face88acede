package amd.stage.trees.model;

import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.List;
import java.util.Map;

/** All forks of a forest on one feature, by ascending threshold. */
final class Forks {
  private static final int LEAF_BITS = 6;
  private static final int LEAF_MASK = Tree.MAX_LEAVES - 1;

  /** One fork takes about as long as joining the masks of this many trees. */
  private static final int TREES_PER_FORK = 4;

  private final float[] thresholds;
  private final int[] effects;

  /**
   * For each tree, what a value above every threshold rules out, as a flag that is set does. It is
   * empty where the forks are so few that going through them is quicker.
   */
  private final long[] allAtOnce;

  private Forks(float[] thresholds, int[] effects, int trees) {
    this.thresholds = thresholds;
    this.effects = effects;
    allAtOnce = new long[TREES_PER_FORK * effects.length >= trees ? trees : 0];
    if (allAtOnce.length > 0) {
      oneByOne(Float.POSITIVE_INFINITY, allAtOnce);
    }
  }

  /** The tree, the first leaf that is ruled out and their count, the last two in six bits each. */
  static int effect(int tree, Tree.Fork fork) {
    return (((tree << LEAF_BITS) | fork.from()) << LEAF_BITS) | fork.count();
  }

  /** Takes the threshold and the {@link #effect} of each. */
  static Forks sorted(List<Map.Entry<Float, Integer>> forks, int trees) {
    forks.sort(Map.Entry.comparingByKey());
    float[] thresholds = new float[forks.size()];
    for (int i = 0; i < thresholds.length; i++) {
      thresholds[i] = forks.get(i).getKey();
    }
    return new Forks(thresholds, forks.stream().mapToInt(Map.Entry::getValue).toArray(), trees);
  }

  boolean isEmpty() {
    return effects.length == 0;
  }

  /** Sets the bits of each tree's leaves that a value rules out. */
  void ruleOut(float value, long[] ruledOut) {
    long[] masks = allAtOnce;
    if (masks.length > 0 && value > thresholds[thresholds.length - 1]) {
      for (int tree = 0; tree < masks.length; tree++) {
        ruledOut[tree] |= masks[tree];
      }
    } else {
      oneByOne(value, ruledOut);
    }
  }

  private void oneByOne(float value, long[] ruledOut) {
    for (int i = 0; i < effects.length && value > thresholds[i]; i++) {
      int effect = effects[i];
      ruledOut[effect >>> (2 * LEAF_BITS)] |=
          ((1L << (effect & LEAF_MASK)) - 1) << ((effect >>> LEAF_BITS) & LEAF_MASK);
    }
  }

  static Forks read(ModelReader in, int trees) {
    return new Forks(in.readFloats(), in.readInts(), trees);
  }

  void write(ModelWriter out) {
    out.writeFloats(thresholds);
    out.writeInts(effects);
  }
}
