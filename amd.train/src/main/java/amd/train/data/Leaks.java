package amd.train.data;

import amd.model.feature.FeatureGroup;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's own columns that tell the label by themselves: a scanner's verdict under another
 * name, a row number in a sorted table, or a value that only one class has.
 */
final class Leaks {
  /** No single real feature comes near this balanced accuracy. */
  private static final double TELLING = 0.99;

  /** With fewer rows of a class, a column can be that lucky. */
  private static final int MIN_ROWS = 20;

  private Leaks() {}

  /** The names of such columns. */
  static Set<String> find(List<Row> rows) {
    Map<String, DoubleStream.Builder> inMalware = new HashMap<>();
    Map<String, DoubleStream.Builder> inBenign = new HashMap<>();
    for (Row row : rows) {
      FeatureGroup.COLUMN.read(
          row.input(),
          (name, value) ->
              (row.malware() ? inMalware : inBenign)
                  .computeIfAbsent(name, n -> DoubleStream.builder())
                  .add(value));
    }
    int malware = (int) rows.stream().filter(Row::malware).count();
    int benign = rows.size() - malware;
    if (Math.min(malware, benign) < MIN_ROWS) {
      return Set.of();
    }
    return Stream.concat(inMalware.keySet().stream(), inBenign.keySet().stream())
        .distinct()
        .filter(
            name ->
                bestCut(sorted(inMalware.get(name), malware), sorted(inBenign.get(name), benign))
                    >= TELLING)
        .collect(Collectors.toSet());
  }

  /** With the zeros that rows leave out. A missing value sorts last, so it can tell too. */
  private static double[] sorted(DoubleStream.@Nullable Builder values, int rows) {
    double[] all = Arrays.copyOf(values == null ? new double[0] : values.build().toArray(), rows);
    Arrays.sort(all);
    return all;
  }

  /** The balanced accuracy of the best threshold, whichever class lies above it. */
  private static double bestCut(double[] malware, double[] benign) {
    double widest = 0;
    int i = 0;
    int j = 0;
    while (i < malware.length && j < benign.length) {
      double value = Double.compare(malware[i], benign[j]) < 0 ? malware[i] : benign[j];
      while (i < malware.length && Double.compare(malware[i], value) == 0) {
        i++;
      }
      while (j < benign.length && Double.compare(benign[j], value) == 0) {
        j++;
      }
      widest = Math.max(widest, Math.abs((double) i / malware.length - (double) j / benign.length));
    }
    return (1 + widest) / 2;
  }
}
