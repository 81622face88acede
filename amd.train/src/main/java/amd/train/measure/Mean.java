package amd.train.measure;

import static java.util.Objects.requireNonNull;

import amd.api.train.Evaluation;
import amd.api.train.Evaluation.Figures;
import amd.api.train.Evaluation.Metrics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The mean of several evaluations of one corpus. */
public final class Mean {
  private Mean() {}

  /** Takes at least one evaluation. */
  public static Evaluation of(List<Evaluation> runs) {
    Evaluation first = runs.get(0);
    OptionalDouble share =
        runs.stream().flatMapToDouble(run -> run.malwareShare().stream()).average();
    return new Evaluation(
        first.rows(),
        figures(runs.stream().map(Evaluation::overall).toList()),
        byKey(runs.stream().map(Evaluation::sources).toList(), Mean::figures),
        share,
        first.notes());
  }

  private static Figures figures(List<Figures> runs) {
    return new Figures(
        (int) Math.round(mean(runs, Figures::tested)),
        byKey(runs.stream().map(Figures::results).toList(), Mean::metrics),
        mean(runs, Figures::benignCleared),
        mean(runs, Figures::recallLost),
        mean(runs, Figures::benignAlarms),
        mean(runs, Figures::malwareAlarms));
  }

  private static Metrics metrics(List<Metrics> runs) {
    return new Metrics(
        mean(runs, Metrics::accuracy),
        mean(runs, Metrics::precision),
        mean(runs, Metrics::recall),
        mean(runs, Metrics::f1),
        mean(runs, Metrics::auc),
        mean(runs, Metrics::reviewRecall),
        mean(runs, Metrics::reviewFalseAlarms),
        (int) Math.ceil(mean(runs, Metrics::abstained)));
  }

  private static <T> Map<String, T> byKey(List<Map<String, T>> runs, Function<List<T>, T> mean) {
    Map<String, T> means = new LinkedHashMap<>();
    runs.get(0)
        .keySet()
        .forEach(
            key ->
                means.put(
                    key,
                    mean.apply(runs.stream().map(run -> requireNonNull(run.get(key))).toList())));
    return means;
  }

  private static <T> double mean(List<T> runs, ToDoubleFunction<T> figure) {
    return runs.stream().mapToDouble(figure).average().orElseThrow();
  }
}
