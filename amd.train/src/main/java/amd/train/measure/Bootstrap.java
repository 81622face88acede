package amd.train.measure;

import static java.util.Objects.requireNonNull;

import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Metric;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Intervals by the Bayesian bootstrap. Equal rows are one observation and share a weight, within a
 * run and across runs, so neither copies nor more seeds make an interval look narrower than it is.
 */
final class Bootstrap {
  private static final int REPLICATES = 200;

  /** So many replicates fall outside a 95% interval on each side. */
  private static final int TAIL = 5;

  private static final double ROUNDING = 1e-12;

  private final Map<Long, Integer> positions = new HashMap<>();

  /** Where the weight of the rows with a fingerprint stands. */
  int position(long fingerprint) {
    return positions.computeIfAbsent(fingerprint, f -> positions.size());
  }

  /** The mean of each metric over some runs. A run that cannot give one does not count for it. */
  Evaluation.Metrics measure(List<Ranking> runs) {
    ToDoubleFunction<Metric> values = mean(runs, position -> 1);
    List<ToDoubleFunction<Metric>> replicates =
        IntStream.range(0, REPLICATES)
            .parallel()
            .mapToObj(
                replicate -> {
                  SplittableRandom random = new SplittableRandom(replicate);
                  double[] weights =
                      DoubleStream.generate(random::nextExponential)
                          .limit(positions.size())
                          .toArray();
                  return mean(runs, position -> weights[position]);
                })
            .toList();
    Map<Metric, Evaluation.Estimate> estimates = new EnumMap<>(Metric.class);
    for (Metric metric : Metric.values()) {
      double[] sorted =
          replicates.stream().mapToDouble(each -> each.applyAsDouble(metric)).sorted().toArray();
      double value = values.applyAsDouble(metric);
      // Resampling adds noise, which a distance such as the calibration error takes for more error.
      double bias = metric == Metric.CALIBRATION_ERROR ? sorted[REPLICATES / 2] - value : 0;
      // Where no row errs, every replicate is the same, which proves no certainty.
      boolean spread = sorted[REPLICATES - 1] - sorted[0] > ROUNDING;
      estimates.put(
          metric,
          spread
              ? new Evaluation.Estimate(
                  value, Math.max(0, sorted[TAIL] - bias), sorted[REPLICATES - 1 - TAIL] - bias)
              : new Evaluation.Estimate(value, Double.NaN, Double.NaN));
    }
    double abstained = mean(runs.stream().mapToDouble(Ranking::abstained));
    return new Evaluation.Metrics(estimates, (int) Math.ceil(abstained));
  }

  private static ToDoubleFunction<Metric> mean(List<Ranking> runs, IntToDoubleFunction weight) {
    List<Map<Metric, Double>> each = runs.stream().map(run -> run.metrics(weight)).toList();
    return metric -> mean(each.stream().mapToDouble(run -> requireNonNull(run.get(metric))));
  }

  /** The mean of those figures that exist, or NaN. */
  static double mean(DoubleStream figures) {
    return figures.filter(figure -> !Double.isNaN(figure)).average().orElse(Double.NaN);
  }
}
