package amd.stage.dtknn.model;

/**
 * The training rows that have one and the same input.
 *
 * @param rows how many they are
 * @param benign the weight of the benign ones
 * @param malware the weight of the others
 */
public record Neighbour(float[] values, int rows, double benign, double malware) {

  float squaredDistance(float[] input) {
    float sum = 0;
    for (int i = 0; i < values.length; i++) {
      float difference = values[i] - input[i];
      sum += difference * difference;
    }
    return sum;
  }
}
