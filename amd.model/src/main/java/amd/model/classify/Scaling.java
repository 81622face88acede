package amd.model.classify;

import amd.model.feature.Feature;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.Arrays;
import java.util.List;

/**
 * Z-scores. A missing value becomes 0, which tells nothing.
 *
 * @param compressed whether a signed logarithm comes first, for values with long tails
 */
public record Scaling(boolean compressed, float[] means, float[] spreads) {
  /** Fits it to training rows. A column that never varies in them always gives 0. */
  public static Scaling fit(List<float[]> rows, boolean compressed) {
    float[] means = new float[rows.get(0).length];
    float[] spreads = new float[means.length];
    for (int i = 0; i < means.length; i++) {
      int column = i;
      double[] values =
          rows.stream()
              .mapToDouble(row -> plain(row[column], compressed))
              .filter(Double::isFinite)
              .toArray();
      double mean = Arrays.stream(values).average().orElse(0);
      means[i] = (float) mean;
      spreads[i] =
          (float)
              Math.sqrt(
                  Arrays.stream(values).map(v -> (v - mean) * (v - mean)).average().orElse(0));
    }
    return new Scaling(compressed, means, spreads);
  }

  /** Reads what {@link #write} wrote. */
  public static Scaling read(ModelReader in) {
    return new Scaling(in.readInt() != 0, in.readFloats(), in.readFloats());
  }

  /** Writes it into a model file. */
  public void write(ModelWriter out) {
    out.writeInt(compressed ? 1 : 0);
    out.writeFloats(means);
    out.writeFloats(spreads);
  }

  /** Scales a row into a new one. */
  public float[] apply(float[] row) {
    float[] scaled = new float[means.length];
    for (int i = 0; i < scaled.length; i++) {
      float z = (float) ((plain(row[i], compressed) - means[i]) / spreads[i]);
      scaled[i] = Float.isFinite(z) ? z : 0;
    }
    return scaled;
  }

  private static double plain(float value, boolean compressed) {
    return compressed ? Feature.compress(value) : value;
  }
}
