package amd.train.stages.dbn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Deals rows into mini-batches, each row as often as its weight asks. That keeps the gradient calm
 * where one row stands for a thousand apps, which a weight on the loss would not.
 */
final class Batches {
  static final int SIZE = 32;

  /** A small data set is gone through several times, so that an epoch can learn something. */
  private static final int MIN_PER_EPOCH = 16;

  private final double[] weights;
  private final Random random;

  Batches(double[] weights, Random random) {
    this.weights = weights.clone();
    this.random = random;
  }

  /** The batches of one epoch, by systematic sampling: equal weights give each row once. */
  List<int[]> epoch() {
    int batches = Math.max(MIN_PER_EPOCH, Math.floorDiv(weights.length + SIZE - 1, SIZE));
    double step = Arrays.stream(weights).sum() / (batches * SIZE);
    double offset = random.nextDouble();
    List<Integer> drawn = new ArrayList<>();
    int row = 0;
    double reached = weights[0];
    while (drawn.size() < batches * SIZE) {
      while (reached < (drawn.size() + offset) * step && row < weights.length - 1) {
        row++;
        reached += weights[row];
      }
      drawn.add(row);
    }
    Collections.shuffle(drawn, random);
    return IntStream.range(0, batches)
        .mapToObj(
            i ->
                drawn.subList(i * SIZE, (i + 1) * SIZE).stream()
                    .mapToInt(Integer::intValue)
                    .toArray())
        .toList();
  }

  /** Some rows of a matrix. Copying in Java is several times as fast as ND4J's own gather. */
  static INDArray gather(float[][] matrix, int[] rows) {
    int width = matrix[0].length;
    float[] flat = new float[rows.length * width];
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(matrix[rows[i]], 0, flat, i * width, width);
    }
    return Nd4j.create(flat, rows.length, width);
  }
}
