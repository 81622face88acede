package amd.addon.frequency;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Spreads each count over a few inputs, one for each stretch between its quantiles. An input is 0
 * below its stretch, rises within it, and stays 1 above it. So a network can find thresholds, as a
 * tree does, in counts that span six orders of magnitude.
 *
 * @param edges of each count, rising from 0
 */
record Steps(List<float[]> edges) {
  /** A stretch has about this many training rows at least. */
  private static final int MIN_ROWS = 20;

  static Steps fit(List<float[]> rows, int most) {
    return new Steps(
        IntStream.range(0, rows.get(0).length)
            .mapToObj(column -> edges(rows, column, most))
            .toList());
  }

  private static float[] edges(List<float[]> rows, int column, int most) {
    double[] seen =
        rows.stream().mapToDouble(row -> row[column]).filter(count -> count > 0).sorted().toArray();
    int count = seen.length == 0 ? 0 : Math.max(1, Math.min(most, seen.length / MIN_ROWS));
    double[] distinct =
        IntStream.rangeClosed(0, count)
            .mapToDouble(i -> i == 0 ? 0 : seen[(int) ((seen.length - 1L) * i / count)])
            .distinct()
            .toArray();
    float[] edges = new float[distinct.length];
    for (int i = 0; i < edges.length; i++) {
      edges[i] = (float) distinct[i];
    }
    return edges;
  }

  float[] apply(float[] counts) {
    float[] inputs = new float[edges.stream().mapToInt(each -> each.length - 1).sum()];
    int at = 0;
    for (int column = 0; column < counts.length; column++) {
      float[] own = edges.get(column);
      for (int i = 1; i < own.length; i++) {
        float share = (counts[column] - own[i - 1]) / (own[i] - own[i - 1]);
        inputs[at++] = share > 0 ? Math.min(1, share) : 0;
      }
    }
    return inputs;
  }
}
