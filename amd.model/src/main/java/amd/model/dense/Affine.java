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
    for (int i = 0; i < weights.length; i++) {
      if (input[i] != 0) {
        addScaled(output, weights[i], input[i]);
      }
    }
    return output;
  }

  /** One index into both arrays, which is the shape of loop that the JIT turns into SIMD. */
  private static void addScaled(float[] sum, float[] row, float scale) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] += scale * row[j];
    }
  }
}
