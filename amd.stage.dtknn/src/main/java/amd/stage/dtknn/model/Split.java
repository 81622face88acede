package amd.stage.dtknn.model;

/**
 * A question about one feature.
 *
 * @param low where a value up to the threshold leads
 */
public record Split(int feature, double threshold, Node low, Node high) implements Node {
  @Override
  public Leaf leaf(float[] input) {
    return (input[feature] <= threshold ? low : high).leaf(input);
  }
}
