package amd.stage.dtknn.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The end of a path. A confident leaf answers by itself. A weak one keeps its training rows, and
 * the nearest of them decide.
 *
 * @param share of malware in the whole leaf
 * @param proven whether it is confident, and so many different apps ended in it that it may clear
 * @param neighbours none in a confident leaf
 */
public record Leaf(double share, boolean proven, List<Neighbour> neighbours) implements Node {
  private static final int NEAREST = 5;

  /** The leaf votes with the weight of one row, so that five rows cannot make it certain. */
  private static final double LEAF_VOTE = 1;

  @Override
  public Leaf leaf(float[] input) {
    return this;
  }

  /** A training row that votes, and how far it is from the input. */
  public record Voter(Neighbour neighbour, float squaredDistance) {}

  /** The weighted share of malware among the training rows that are most like this input. */
  public double malwareShare(float[] input) {
    double malware = LEAF_VOTE * share;
    double all = LEAF_VOTE;
    List<Voter> voters = voters(input);
    for (Voter voter : voters) {
      double nearness = Math.exp(voters.get(0).squaredDistance() - voter.squaredDistance());
      malware += nearness * voter.neighbour().malware();
      all += nearness * (voter.neighbour().malware() + voter.neighbour().benign());
    }
    return malware / all;
  }

  /** The five rows that are nearest to an input, the nearest first. */
  public List<Voter> voters(float[] input) {
    if (neighbours.isEmpty()) {
      return List.of();
    }
    float[] distances = new float[neighbours.size()];
    float[] nearest = new float[NEAREST];
    Arrays.fill(nearest, Float.POSITIVE_INFINITY);
    for (int i = 0; i < distances.length; i++) {
      Neighbour neighbour = neighbours.get(i);
      distances[i] = neighbour.squaredDistance(input);
      for (int row = 0; row < neighbour.rows() && distances[i] < nearest[NEAREST - 1]; row++) {
        nearest[NEAREST - 1] = distances[i];
        Arrays.sort(nearest);
      }
    }
    // Flags tie all the time. All rows as near as the fifth vote, so their order plays no part.
    List<Voter> voters = new ArrayList<>();
    for (int i = 0; i < distances.length; i++) {
      if (distances[i] <= nearest[NEAREST - 1]) {
        voters.add(new Voter(neighbours.get(i), distances[i]));
      }
    }
    voters.sort(Comparator.comparingDouble(Voter::squaredDistance));
    return voters;
  }
}
