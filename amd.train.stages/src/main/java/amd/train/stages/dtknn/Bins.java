package amd.train.stages.dtknn;

import amd.train.stages.rows.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Features cut into a few ranges each, so that the search for a split counts and does not sort.
 *
 * @param cuts for each feature, the thresholds between its ranges
 * @param ofRow for each feature, the range that each row falls in
 */
record Bins(double[][] cuts, byte[][] ofRow) {
  static final int MAX_RANGES = 64;

  static Bins of(Rows rows) {
    float[][] dense =
        rows.list().stream().map(row -> row.dense(rows.width())).toArray(float[][]::new);
    double[][] cuts = new double[rows.width()][];
    byte[][] ofRow = new byte[rows.width()][dense.length];
    for (int feature = 0; feature < cuts.length; feature++) {
      int position = feature;
      double[] values = Arrays.stream(dense).mapToDouble(row -> row[position]).toArray();
      cuts[feature] = cuts(values);
      for (int row = 0; row < values.length; row++) {
        int found = Arrays.binarySearch(cuts[feature], values[row]);
        ofRow[feature][row] = (byte) (found < 0 ? -found - 1 : found);
      }
    }
    return new Bins(cuts, ofRow);
  }

  /** Midway between neighbouring values, at evenly spaced ranks. */
  private static double[] cuts(double[] values) {
    double[] distinct = Arrays.stream(values).distinct().sorted().toArray();
    int ranges = Math.min(MAX_RANGES, distinct.length);
    return IntStream.range(1, ranges)
        .map(i -> (int) ((long) i * distinct.length / ranges))
        .mapToDouble(rank -> (distinct[rank - 1] + distinct[rank]) / 2)
        .toArray();
  }
}
