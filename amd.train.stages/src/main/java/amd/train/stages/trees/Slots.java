package amd.train.stages.trees;

import amd.train.stages.rows.Row;
import amd.train.stages.rows.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows as places in one histogram. Each feature has a slot for each of its ranges above the lowest,
 * so that the zeros of a sparse row cost nothing.
 *
 * @param cuts for each feature, the threshold below each of its slots
 * @param first each feature's first slot, and then the number of slots
 */
record Slots(float[][] cuts, int[] first) {
  private static final int MAX_SLOTS = 32;

  static Slots of(Rows rows) {
    List<DoubleStream.Builder> values =
        Stream.generate(DoubleStream::builder).limit(rows.width()).toList();
    for (Row row : rows.list()) {
      for (int i = 0; i < row.positions().length; i++) {
        values.get(row.positions()[i]).add(row.values()[i]);
      }
    }
    float[][] cuts = values.stream().map(Slots::cuts).toArray(float[][]::new);
    int[] first = new int[cuts.length + 1];
    for (int feature = 0; feature < cuts.length; feature++) {
      first[feature + 1] = first[feature] + cuts[feature].length;
    }
    return new Slots(cuts, first);
  }

  /** Midway between neighbouring values, at evenly spaced ranks. The first is above zero. */
  private static float[] cuts(DoubleStream.Builder positive) {
    double[] distinct = positive.add(0).build().distinct().sorted().toArray();
    float[] cuts = new float[Math.min(MAX_SLOTS, distinct.length - 1)];
    for (int i = 0; i < cuts.length; i++) {
      int rank = (int) ((long) i * (distinct.length - 1) / cuts.length);
      cuts[i] = (float) ((distinct[rank] + distinct[rank + 1]) / 2);
    }
    return cuts;
  }

  int size() {
    return first[cuts.length];
  }

  /** The slots that a row falls in, ascending. */
  int[] of(Row row) {
    return IntStream.range(0, row.positions().length)
        .flatMap(
            i -> {
              int feature = row.positions()[i];
              int found = Arrays.binarySearch(cuts[feature], row.values()[i]);
              int below = found < 0 ? -found - 1 : found;
              return below == 0 ? IntStream.empty() : IntStream.of(first[feature] + below - 1);
            })
        .toArray();
  }

  /** Whether a row with these slots is in a slot of a feature, or in a higher one of it. */
  boolean reaches(int[] row, int feature, int slot) {
    int found = Arrays.binarySearch(row, slot);
    return found >= 0 || (-found - 1 < row.length && row[-found - 1] < first[feature + 1]);
  }
}
