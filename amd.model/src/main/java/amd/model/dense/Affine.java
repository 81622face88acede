package amd.model.dense;

import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.List;

/**
 * The map {@code y = x W + b}.
 *
 * @param weights a row for each input, so that an input of zero costs nothing
 */
public record Affine(float[][] weights, float[] bias) {

  public Affine {
    for (float[] row : weights) {
      if (row.length != bias.length) {
        throw new IllegalArgumentException(
            "a row has " + row.length + " weights for " + bias.length + " outputs");
      }
    }
  }

  /** Reads what {@link #write} wrote. */
  public static Affine read(ModelReader in) {
    return new Affine(in.readList(in::readFloats).toArray(float[][]::new), in.readFloats());
  }

  /** Writes the weights and the bias. */
  public void write(ModelWriter out) {
    out.writeList(List.of(weights), out::writeFloats);
    out.writeFloats(bias);
  }

  /** Maps an input to a new array. */
  public float[] apply(float[] input) {
    float[] output = bias.clone();
    int i = 0;
    while (i < weights.length) {
      if (i + 3 < weights.length && input[i] != 0 && input[i + 1] != 0) {
        addFour(output, input, i);
        i += 4;
      } else {
        if (input[i] != 0) {
          addScaled(output, weights[i], input[i]);
        }
        i++;
      }
    }
    return output;
  }

  /** Maps an input that is given as the values that are not zero, and their positions. */
  public float[] apply(int[] positions, float[] values) {
    float[] output = bias.clone();
    for (int i = 0; i < positions.length; i++) {
      addScaled(output, weights[positions[i]], values[i]);
    }
    return output;
  }

  /**
   * Four rows in one pass, which saves three loads and stores of the sum. The order is the same.
   */
  private void addFour(float[] sum, float[] input, int from) {
    float[] first = weights[from];
    float[] second = weights[from + 1];
    float[] third = weights[from + 2];
    float[] fourth = weights[from + 3];
    float a = input[from];
    float b = input[from + 1];
    float c = input[from + 2];
    float d = input[from + 3];
    for (int j = 0; j < sum.length; j++) {
      sum[j] = sum[j] + a * first[j] + b * second[j] + c * third[j] + d * fourth[j];
    }
  }

  /** One index into both arrays, which is the shape of loop that the JIT turns into SIMD. */
  private static void addScaled(float[] sum, float[] row, float scale) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] += scale * row[j];
    }
  }
}
