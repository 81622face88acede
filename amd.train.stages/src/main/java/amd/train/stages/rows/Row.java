package amd.train.stages.rows;

import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * All examples that have one and the same input, which is kept sparse.
 *
 * @param positions of the values that are not zero, ascending
 * @param count how many examples they are
 * @param variants how many different inputs they had before features were dropped
 * @param benign the weight of the benign ones
 * @param malware the weight of the others
 */
public record Row(
    int[] positions, float[] values, int count, int variants, double benign, double malware) {

  static Row of(float[] dense, int count, int variants, double benign, double malware) {
    IntStream.Builder found = IntStream.builder();
    for (int i = 0; i < dense.length; i++) {
      if (dense[i] != 0) {
        found.add(i);
      }
    }
    int[] positions = found.build().toArray();
    float[] values = new float[positions.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = dense[positions[i]];
    }
    return new Row(positions, values, count, variants, benign, malware);
  }

  /** The weight of all of them. */
  public double weight() {
    return benign + malware;
  }

  /** The part of that weight which is malware's. */
  public double malwareShare() {
    return malware / weight();
  }

  /** The input with its zeros. */
  public float[] dense(int width) {
    float[] dense = new float[width];
    for (int i = 0; i < positions.length; i++) {
      dense[positions[i]] = values[i];
    }
    return dense;
  }

  /** This row with each value at its new position, or left out where that is negative. */
  Row moved(int[] newPositions) {
    int[] order =
        IntStream.range(0, positions.length)
            .filter(i -> newPositions[positions[i]] >= 0)
            .boxed()
            .sorted(Comparator.comparingInt(i -> newPositions[positions[i]]))
            .mapToInt(Integer::intValue)
            .toArray();
    float[] kept = new float[order.length];
    for (int i = 0; i < order.length; i++) {
      kept[i] = values[order[i]];
    }
    return new Row(
        Arrays.stream(order).map(i -> newPositions[positions[i]]).toArray(),
        kept,
        count,
        variants,
        benign,
        malware);
  }

  /** Equal for rows with equal inputs. */
  List<Buffer> key() {
    return List.of(IntBuffer.wrap(positions), FloatBuffer.wrap(values));
  }

  Row plus(Row same, IntBinaryOperator joinVariants) {
    return new Row(
        positions,
        values,
        count + same.count,
        joinVariants.applyAsInt(variants, same.variants),
        benign + same.benign,
        malware + same.malware);
  }
}
