package amd.train.measure;

import amd.api.internal.lab.Metric;
import amd.api.scan.Verdict;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Test rows by falling score, from which every metric follows for any weights of the rows. */
final class Ranking {
  private static final int CALIBRATION_BINS = 10;

  private final int[] rows;
  private final boolean[] malware;
  private final double[] scores;
  private final int abstained;
  private final OptionalDouble assumedShare;

  /**
   * One tested row.
   *
   * @param position where its weight stands
   * @param score NaN if it got none
   */
  record Entry(int position, boolean malware, double score) {
    /** A row without a score is an error, so it gets a score worse than any other. */
    double rank() {
      return Double.isNaN(score) ? (malware ? -1 : 2) : score;
    }
  }

  Ranking(List<Entry> entries, OptionalDouble assumedShare) {
    List<Entry> sorted =
        entries.stream().sorted(Comparator.comparingDouble(Entry::rank).reversed()).toList();
    rows = sorted.stream().mapToInt(Entry::position).toArray();
    scores = sorted.stream().mapToDouble(Entry::rank).toArray();
    malware = new boolean[rows.length];
    for (int i = 0; i < rows.length; i++) {
      malware[i] = sorted.get(i).malware();
    }
    abstained = (int) entries.stream().filter(entry -> Double.isNaN(entry.score())).count();
    this.assumedShare = assumedShare;
  }

  int abstained() {
    return abstained;
  }

  /** The weight of each class that reaches each different score. */
  Sweep sweep(IntToDoubleFunction weight) {
    double[] cuts = new double[rows.length + 1];
    double[] caught = new double[rows.length + 1];
    double[] alarms = new double[rows.length + 1];
    cuts[0] = Double.POSITIVE_INFINITY;
    int last = 0;
    for (int i = 0; i < rows.length; i++) {
      if (scores[i] != cuts[last]) {
        last++;
        cuts[last] = scores[i];
        caught[last] = caught[last - 1];
        alarms[last] = alarms[last - 1];
      }
      (malware[i] ? caught : alarms)[last] += weight.applyAsDouble(rows[i]);
    }
    return new Sweep(cuts, caught, alarms, last);
  }

  Map<Metric, Double> metrics(IntToDoubleFunction weight) {
    Sweep sweep = sweep(weight);
    return Stream.of(Metric.values())
        .collect(Collectors.toMap(Function.identity(), metric -> metric(metric, sweep)));
  }

  private double metric(Metric metric, Sweep sweep) {
    double caught = sweep.caught(Verdict.MONITOR_SCORE);
    double alarms = sweep.alarms(Verdict.MONITOR_SCORE);
    return switch (metric) {
      case ACCURACY -> (caught + sweep.benign() - alarms) / (sweep.malware() + sweep.benign());
      case PRECISION -> caught / (caught + alarms);
      case RECALL -> caught / sweep.malware();
      case F1 -> 2 * caught / (caught + alarms + sweep.malware());
      case AUC -> sweep.auc();
      case AVERAGE_PRECISION -> sweep.averagePrecision();
      case RECALL_AT_TENTH_PERCENT -> sweep.recallAt(0.001);
      case RECALL_AT_1_PERCENT -> sweep.recallAt(0.01);
      case RECALL_AT_2_PERCENT -> sweep.recallAt(0.02);
      case REVIEW_RECALL -> sweep.caught(Verdict.REVIEW_SCORE) / sweep.malware();
      case REVIEW_FALSE_ALARMS -> sweep.alarms(Verdict.REVIEW_SCORE) / sweep.benign();
      case BLOCK_RECALL -> sweep.caught(Verdict.BLOCK_SCORE) / sweep.malware();
      case BLOCK_FALSE_ALARMS -> sweep.alarms(Verdict.BLOCK_SCORE) / sweep.benign();
      case CALIBRATION_ERROR ->
          bins(sweep).stream().mapToDouble(bin -> Math.abs(bin.scores() - bin.malware())).sum();
    };
  }

  /** The sums of weight, of weighted score and of malware's weight in one range of scores. */
  record Bin(double weight, double scores, double malware) {
    Bin plus(Bin other) {
      return new Bin(weight + other.weight, scores + other.scores, malware + other.malware);
    }
  }

  /** The weights add up to 1, of which malware has the share that the scores assume. */
  List<Bin> bins(Sweep sweep) {
    double share = assumedShare.orElse(sweep.malware() / (sweep.malware() + sweep.benign()));
    Bin[] bins = new Bin[CALIBRATION_BINS];
    Arrays.fill(bins, new Bin(0, 0, 0));
    sweep.forEachScore(
        (score, caught, alarms) -> {
          double probability = Math.max(0, Math.min(1, score));
          double bad = share * caught / sweep.malware();
          double weight = bad + (1 - share) * alarms / sweep.benign();
          int bin = Math.min(CALIBRATION_BINS - 1, (int) (probability * CALIBRATION_BINS));
          bins[bin] = bins[bin].plus(new Bin(weight, weight * probability, bad));
        });
    return List.of(bins);
  }
}
