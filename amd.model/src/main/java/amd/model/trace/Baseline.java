package amd.model.trace;

import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;

/**
 * How benign validation recordings look to a trained network.
 *
 * @param alarmLogOdds what hardly any of them exceeds at any step
 * @param stepDistances evenly spaced quantiles of their steps' distances from benign behaviour
 * @param peakDistances the same, of the greatest distance in each recording
 */
public record Baseline(double alarmLogOdds, float[] stepDistances, float[] peakDistances) {
  /** Reads what {@link #write} wrote. */
  public static Baseline read(ModelReader in) {
    return new Baseline(in.readDouble(), in.readFloats(), in.readFloats());
  }

  /** Writes it into a model file. */
  public void write(ModelWriter out) {
    out.writeDouble(alarmLogOdds);
    out.writeFloats(stepDistances);
    out.writeFloats(peakDistances);
  }

  /** The share of benign steps that are nearer than this. */
  public double stepRank(double distance) {
    return rank(stepDistances, distance);
  }

  /** The share of benign recordings that never get this far. */
  public double peakRank(double distance) {
    return rank(peakDistances, distance);
  }

  private static double rank(float[] quantiles, double distance) {
    int below = 0;
    while (below < quantiles.length && quantiles[below] < (float) distance) {
      below++;
    }
    return below / (quantiles.length + 1.0);
  }
}
