package amd.model.dense;

/**
 * Activations over whole arrays, in place. They use no library call, so the JIT turns them into
 * SIMD, and they are within 0.000001 of the exact functions.
 */
public final class Squash {
  /** Where the continued fraction reaches 1. */
  private static final float SATURATION = 4.97f;

  private Squash() {}

  /** Applies the hyperbolic tangent, and returns the array. */
  public static float[] tanh(float[] values) {
    return scaledTanh(values, 1, 0);
  }

  /** Applies the sigmoid, which is {@code (tanh(x / 2) + 1) / 2}, and returns the array. */
  public static float[] sigmoid(float[] values) {
    return scaledTanh(values, 0.5f, 0.5f);
  }

  /** Sets what is negative to zero, and returns the array. */
  public static float[] rectify(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.max(0, values[i]);
    }
    return values;
  }

  /**
   * Lambert's continued fraction, cut after seven terms, gives {@code t = tanh(x / 2)}. Then {@code
   * tanh(x) = 2t / (1 + t²)} damps its error where that is greatest. The JIT unrolls only short
   * loops.
   */
  private static float[] scaledTanh(float[] values, float scale, float shift) {
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.max(-SATURATION, Math.min(SATURATION, scale / 2 * values[i]));
    }
    for (int i = 0; i < values.length; i++) {
      float x = values[i];
      float y = x * x;
      values[i] =
          x * (135135 + y * (17325 + y * (378 + y))) / (135135 + y * (62370 + y * (3150 + y * 28)));
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = shift + 2 * scale * values[i] / (1 + values[i] * values[i]);
    }
    return values;
  }
}
