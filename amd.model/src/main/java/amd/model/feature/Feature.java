package amd.model.feature;

/**
 * One input of a model. A value is compressed by a signed logarithm, since sizes and counts have
 * long tails, and then min-max scaled to 0 to 1. A flag stays 0 or 1.
 *
 * @param name the full name
 * @param low the least compressed value in training
 * @param high the greatest
 * @param mean the scaled mean in training, which stands in where the feature was not observed
 */
public record Feature(String name, double low, double high, double mean) {

  /** The signed logarithm. */
  public static double compress(double value) {
    return Math.copySign(Math.log1p(Math.abs(value)), value);
  }

  /** The group that its name states. */
  public FeatureGroup group() {
    return FeatureGroup.of(name)
        .orElseThrow(() -> new IllegalArgumentException("unknown group of feature " + name));
  }

  /** Whether its values in training were from 0 to 1, as those of a flag are. */
  public boolean isFlag() {
    return low == 0 && high == compress(1);
  }

  /** The value that a scaled one stands for. */
  public double unscale(double scaled) {
    double compressed = low + scaled * (high - low);
    return Math.copySign(Math.expm1(Math.abs(compressed)), compressed);
  }

  float scale(double value) {
    return (float) Math.max(0, Math.min(1, (compress(value) - low) / (high - low)));
  }
}
