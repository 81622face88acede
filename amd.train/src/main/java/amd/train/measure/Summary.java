package amd.train.measure;

import amd.api.internal.lab.Curves;
import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Evaluation.Figures;
import amd.api.scan.Verdict;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** Works out the figures of one or more trials on a corpus. */
public final class Summary {
  private Summary() {}

  /** Takes the parts of an evaluation that do not come from the test rows too. */
  public static Evaluation of(
      Corpus corpus,
      String method,
      List<Trial> trials,
      Map<String, List<Curves.Point>> learning,
      SortedMap<Double, Double> thresholds) {
    Figures overall = figures(trials);
    Map<String, Figures> sources = new LinkedHashMap<>();
    for (String name : corpus.sourceNames()) {
      int source = corpus.sourceNames().indexOf(name);
      List<Trial> tested =
          trials.stream()
              .map(trial -> trial.ofSource(source))
              .filter(trial -> !trial.results().isEmpty())
              .toList();
      if (!tested.isEmpty()) {
        sources.put(name, corpus.sourceNames().size() == 1 ? overall : figures(tested));
      }
    }
    Map<String, Evaluation.Metrics> runs = new LinkedHashMap<>();
    if (trials.size() > 1 && !overall.results().isEmpty()) {
      trials.forEach(trial -> runs.put(trial.title(), metrics(List.of(trial), Figures.PIPELINE)));
    }
    Map<String, Evaluation.Metrics> ablation = new LinkedHashMap<>();
    if (trials.get(0).roles().size() > 1 && !overall.results().isEmpty()) {
      trials
          .get(0)
          .roles()
          .forEach(role -> ablation.put(role, metrics(trials, Trial.without(role))));
    }
    Map<String, Curves> curves = new LinkedHashMap<>();
    trials
        .get(0)
        .keys()
        .forEach(
            key ->
                curves.put(
                    key,
                    Plots.of(
                        trials.stream()
                            .map(trial -> trial.ranking(key, fingerprint -> 0))
                            .toList())));
    return new Evaluation(
        corpus.members().size(),
        method,
        overall,
        sources,
        runs,
        ablation,
        curves,
        learning,
        padding(trials),
        thresholds,
        trials.stream().flatMapToDouble(trial -> trial.malwareShare().stream()).average(),
        corpus.notes());
  }

  private static Figures figures(List<Trial> trials) {
    Map<String, Evaluation.Metrics> results = new LinkedHashMap<>();
    trials.get(0).keys().forEach(key -> results.put(key, metrics(trials, key)));
    Map<String, Double> families = new TreeMap<>();
    trials.stream()
        .flatMap(trial -> trial.namers().stream())
        .distinct()
        .forEach(role -> families.put(role, mean(trials, trial -> trial.familyAccuracy(role))));
    return new Figures(
        (int) Math.round(mean(trials, trial -> trial.results().size())),
        results,
        families,
        mean(trials, trial -> trial.share(row -> !row.malware(), Trial.Result::cleared)),
        mean(
            trials,
            trial ->
                trial.share(
                    Member::malware,
                    result ->
                        result.lostAt(Verdict.MONITOR_SCORE)
                            || result.lostAt(Verdict.REVIEW_SCORE))),
        mean(
            trials,
            trial -> trial.share(row -> !row.malware() && row.hasTrace(), Trial.Result::alarm)),
        mean(
            trials,
            trial -> trial.share(row -> row.malware() && row.hasTrace(), Trial.Result::alarm)));
  }

  private static Evaluation.Metrics metrics(List<Trial> trials, String key) {
    Bootstrap bootstrap = new Bootstrap();
    return bootstrap.measure(
        trials.stream().map(trial -> trial.ranking(key, bootstrap::position)).toList());
  }

  private static Optional<Evaluation.Padding> padding(List<Trial> trials) {
    List<Evaluation.Padding> tests =
        trials.stream().flatMap(trial -> trial.padding().stream()).toList();
    return tests.stream()
        .findFirst()
        .map(
            first ->
                new Evaluation.Padding(
                    first.features(),
                    mean(tests, Evaluation.Padding::benignLooking),
                    mean(tests, Evaluation.Padding::mostLowering)));
  }

  private static <T> double mean(List<T> runs, ToDoubleFunction<T> figure) {
    return Bootstrap.mean(runs.stream().mapToDouble(figure));
  }
}
