package amd.stage.trees.model;

import java.util.List;

/**
 * A regression tree, with its leaves numbered from the low side to the high.
 *
 * @param leaves at most {@value #MAX_LEAVES}
 */
public record Tree(List<Fork> forks, float[] leaves) {
  /** A tree's leaves are the bits of one word. */
  public static final int MAX_LEAVES = Long.SIZE;

  /**
   * A question about one feature. A value above the threshold rules out the leaves on its low side.
   *
   * @param threshold not negative
   * @param from the first of those leaves
   * @param count how many they are
   */
  public record Fork(int feature, float threshold, int from, int count) {}
}
