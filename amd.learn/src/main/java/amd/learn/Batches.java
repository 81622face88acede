package amd.learn;

import amd.api.train.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Deals rows into mini-batches, each row as often as its weight asks. That keeps the gradient calm
 * where one row stands for a thousand apps, which a weight on the loss would not.
 */
public final class Batches {
  /** The published size of a batch. */
  public static final int USUAL = 32;

  /** For large data sets, where the cost of a call into DL4J would outweigh its arithmetic. */
  public static final int LARGE = 128;

  private static final int LARGE_FROM_ROWS = 10_000;

  /** A small data set is gone through several times, so that an epoch can learn something. */
  private static final int MIN_PER_EPOCH = 16;

  private final double[] weights;
  private final int size;
  private final Random random;

  public Batches(double[] weights, int size, Random random) {
    this.weights = weights.clone();
    this.size = size;
    this.random = random;
  }

  /** Batches of examples, in a size that suits their number. */
  public static Batches of(List<Example> examples, Random random) {
    return new Batches(
        examples.stream().mapToDouble(Example::weight).toArray(), sizeFor(examples.size()), random);
  }

  /** The size of batch that suits a number of rows. */
  public static int sizeFor(int rows) {
    return rows < LARGE_FROM_ROWS ? USUAL : LARGE;
  }

  /** Every row once, in order. */
  public static <T> List<List<T>> inOrder(List<T> rows, int size) {
    return IntStream.iterate(0, from -> from < rows.size(), from -> from + size)
        .mapToObj(from -> rows.subList(from, Math.min(rows.size(), from + size)))
        .toList();
  }

  /** The batches of one epoch, of rows that are in the order of the weights. */
  public <T> List<List<T>> epochOf(List<T> rows) {
    return epoch().stream()
        .map(batch -> Arrays.stream(batch).mapToObj(rows::get).toList())
        .toList();
  }

  /** The batches of one epoch, by systematic sampling: equal weights give each row once. */
  public List<int[]> epoch() {
    int batches = Math.max(MIN_PER_EPOCH, Math.floorDiv(weights.length + size - 1, size));
    double step = Arrays.stream(weights).sum() / (batches * size);
    double offset = random.nextDouble();
    List<Integer> drawn = new ArrayList<>();
    int row = 0;
    double reached = weights[0];
    while (drawn.size() < batches * size) {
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
                drawn.subList(i * size, (i + 1) * size).stream()
                    .mapToInt(Integer::intValue)
                    .toArray())
        .toList();
  }

  /** Some rows of a matrix, one after the other. */
  public static float[] join(float[][] matrix, int[] rows) {
    int width = matrix[0].length;
    float[] flat = new float[rows.length * width];
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(matrix[rows[i]], 0, flat, i * width, width);
    }
    return flat;
  }
}
