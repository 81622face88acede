package amd.train.stages.rows;

import amd.api.train.Example;
import amd.api.train.TrainingSet;
import amd.model.feature.FeatureEncoder;
import amd.model.feature.FeatureGroup;
import amd.model.feature.Vocabulary;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Encoded examples with equal inputs merged, which leaves a half to a fifth of most data sets. */
public record Rows(FeatureEncoder encoder, List<Row> list) {

  /** The training rows, with each feature of some groups that varies and is not rare. */
  public static Rows of(TrainingSet set, Set<FeatureGroup> groups) {
    return encode(Vocabulary.fit(set, groups, minOccurrences(set.training())), set.training());
  }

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

  /** Each row's weight, with n equal examples counting as n to a power: copies teach less. */
  public double[] dampedWeights(double exponent) {
    return list.stream()
        .mapToDouble(row -> row.weight() * Math.pow(row.count(), exponent - 1))
        .toArray();
  }

  /** The rows with only the features of the highest mutual information, the best first. */
  public Rows mostInformative(int count) {
    return select(Arrays.stream(new Relevance(this).byMutualInformation()).limit(count).toArray());
  }

  /** The rows with only the features at these positions, in this order. */
  public Rows select(int[] positions) {
    int[] newPositions = new int[width()];
    Arrays.fill(newPositions, -1);
    for (int i = 0; i < positions.length; i++) {
      newPositions[positions[i]] = i;
    }
    return merge(
        encoder.select(positions), Integer::sum, list.stream().map(row -> row.moved(newPositions)));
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
