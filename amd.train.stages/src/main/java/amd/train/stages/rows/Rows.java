package amd.train.stages.rows;

import amd.api.train.Example;
import amd.model.feature.FeatureEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Encoded examples with equal inputs merged, which leaves a half to a fifth of most data sets. */
public record Rows(FeatureEncoder encoder, List<Row> list) {

  /** Encodes examples, and leaves out those of which no feature was observed. */
  public static Rows encode(FeatureEncoder encoder, List<Example> examples) {
    Rows rows =
        merge(
            encoder,
            Math::max,
            examples.stream()
                .flatMap(
                    example -> {
                      FeatureEncoder.Encoded input = encoder.encode(example.sample());
                      double malware = example.malware() ? example.weight() : 0;
                      return input.observed() == 0
                          ? Stream.empty()
                          : Stream.of(
                              Row.of(input.values(), 1, 1, example.weight() - malware, malware));
                    }));
    if (rows.list().isEmpty()) {
      throw new IllegalArgumentException("too few rows have any of the chosen features");
    }
    return rows;
  }

  /** In how many examples a feature must occur so as not to be rare. Small sets ask for less. */
  public static int minOccurrences(List<Example> examples) {
    return Math.max(1, Math.min(5, examples.size() / 20));
  }

  /** How many features a row has. */
  public int width() {
    return encoder.features().size();
  }

  /** The weight of all rows. */
  public double weight() {
    return list.stream().mapToDouble(Row::weight).sum();
  }

  /** The weight of the malware. */
  public double malware() {
    return list.stream().mapToDouble(Row::malware).sum();
  }

  /** The rows with only the features at these positions, in this order. */
  public Rows select(int[] positions) {
    return merge(
        encoder.select(positions),
        Integer::sum,
        list.stream()
            .map(
                row -> {
                  float[] all = row.dense(width());
                  float[] kept = new float[positions.length];
                  for (int i = 0; i < kept.length; i++) {
                    kept[i] = all[positions[i]];
                  }
                  return Row.of(kept, row.count(), row.variants(), row.benign(), row.malware());
                }));
  }

  /** A range of the rows as a matrix. */
  public INDArray matrix(int from, int to) {
    return Nd4j.create(
        list.subList(from, to).stream().map(row -> row.dense(width())).toArray(float[][]::new));
  }

  private static Rows merge(
      FeatureEncoder encoder, IntBinaryOperator joinVariants, Stream<Row> rows) {
    Map<Object, Row> merged = new LinkedHashMap<>();
    rows.forEachOrdered(
        row -> merged.merge(row.key(), row, (first, same) -> first.plus(same, joinVariants)));
    return new Rows(encoder, List.copyOf(merged.values()));
  }
}
