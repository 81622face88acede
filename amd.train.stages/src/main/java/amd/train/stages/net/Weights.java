package amd.train.stages.net;

import amd.model.dense.Affine;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Random;

/** Dense layers as they are served, to and from the flat arrays that training uses. */
public final class Weights {
  private Weights() {}

  /** Weights that are uniform within one over the root of the inputs, and no bias. */
  public static Affine random(int inputs, int outputs, Random random) {
    float[][] weights = new float[inputs][outputs];
    for (float[] row : weights) {
      for (int i = 0; i < outputs; i++) {
        row[i] = (float) ((2 * random.nextDouble() - 1) / Math.sqrt(inputs));
      }
    }
    return new Affine(weights, new float[outputs]);
  }

  /** A row for each input, and the bias as the last row. */
  public static float[] flatten(Affine layer) {
    FloatBuffer flat = FloatBuffer.allocate((layer.weights().length + 1) * layer.bias().length);
    Arrays.stream(layer.weights()).forEach(flat::put);
    return flat.put(layer.bias()).array();
  }

  /** The inverse of {@link #flatten}. */
  public static Affine toAffine(float[] flat, int outputs) {
    float[][] weights = new float[flat.length / outputs - 1][];
    Arrays.setAll(weights, row -> Arrays.copyOfRange(flat, row * outputs, (row + 1) * outputs));
    return new Affine(weights, Arrays.copyOfRange(flat, flat.length - outputs, flat.length));
  }
}
