package amd.train.stages.rows;

import java.util.Comparator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * How much each feature alone says about the label. A value between 0 and 1 counts as present by
 * that much, which gives every feature a two-by-two table of weights.
 */
public final class Relevance {
  private final double benign;
  private final double malware;
  private final double[] inBenign;
  private final double[] inMalware;

  public Relevance(Rows rows) {
    malware = rows.malware();
    benign = rows.weight() - malware;
    inBenign = new double[rows.width()];
    inMalware = new double[rows.width()];
    for (Row row : rows.list()) {
      for (int i = 0; i < row.positions().length; i++) {
        inBenign[row.positions()[i]] += row.benign() * row.values()[i];
        inMalware[row.positions()[i]] += row.malware() * row.values()[i];
      }
    }
  }

  /** The positions of all features, with the highest mutual information first. */
  public int[] byMutualInformation() {
    return descending(
        feature -> sumOverTable(feature, (seen, expected) -> seen * Math.log(seen / expected)));
  }

  /** The positions of all features, with the highest chi-square first. */
  public int[] byChiSquare() {
    // The sum of (seen - expected)² / expected is the sum of seen² / expected, less a constant.
    return descending(feature -> sumOverTable(feature, (seen, expected) -> seen * seen / expected));
  }

  /** How many times as common a feature is in malware, with one row added to each class. */
  public double likelihoodRatio(int feature) {
    return (inMalware[feature] + 1) / malware / ((inBenign[feature] + 1) / benign);
  }

  private double sumOverTable(int feature, DoubleBinaryOperator term) {
    double present = (inBenign[feature] + inMalware[feature]) / (benign + malware);
    double[] seen = {
      inBenign[feature],
      inMalware[feature],
      benign - inBenign[feature],
      malware - inMalware[feature]
    };
    double[] expected = {
      present * benign, present * malware, (1 - present) * benign, (1 - present) * malware
    };
    return IntStream.range(0, seen.length)
        .filter(cell -> seen[cell] > 0 && expected[cell] > 0)
        .mapToDouble(cell -> term.applyAsDouble(seen[cell], expected[cell]))
        .sum();
  }

  private int[] descending(IntToDoubleFunction score) {
    return order(IntStream.range(0, inBenign.length).mapToDouble(score).toArray());
  }

  /** The positions of scores, highest first, and the lower position first among equals. */
  public static int[] order(double[] scores) {
    return IntStream.range(0, scores.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -scores[i]))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
