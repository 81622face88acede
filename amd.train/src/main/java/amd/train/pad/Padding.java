package amd.train.pad;

import amd.api.sample.ApiCalls;
import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.train.Example;
import amd.model.feature.FeatureGroup;
import amd.train.data.Corpus.Member;
import amd.train.split.Split;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the features that look harmless, and adds them to apps. */
public final class Padding {
  /** Added to both shares, so that a feature of a few apps does not look the most benign. */
  private static final double SMOOTHING = 0.001;

  /** So many features are each tried on so many apps, to find those that lower scores most. */
  private static final int MAX_CANDIDATES = 300;

  private static final int MAX_TRIED_APPS = 300;

  private Padding() {}

  /**
   * The flags of some rows, with those that are commonest in benign rows, against malware, first.
   */
  public static List<String> benignLooking(List<Member> rows, Set<String> features) {
    Map<String, double[]> shares = new TreeMap<>();
    List<Example> examples = Split.weigh(rows, true);
    for (Example example : examples) {
      for (FeatureGroup group : FeatureGroup.FLAGS) {
        group.read(
            example.sample(),
            (name, value) ->
                shares
                        .computeIfAbsent(
                            group.qualify(name), n -> new double[] {SMOOTHING, SMOOTHING})[
                        example.malware() ? 1 : 0] +=
                    2 * example.weight() / examples.size());
      }
    }
    return shares.entrySet().stream()
        .filter(entry -> features.contains(entry.getKey()))
        .sorted(Comparator.comparingDouble(entry -> entry.getValue()[1] / entry.getValue()[0]))
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * Those of the most benign-looking flags that lower the log-odds of some apps most, each on its
   * own.
   */
  static List<String> mostLowering(
      List<Input> apps, List<String> ranked, int count, ToDoubleFunction<Input> logOdds) {
    int tries = Math.min(MAX_TRIED_APPS, apps.size());
    List<Input> tried =
        IntStream.range(0, tries).mapToObj(i -> apps.get(i * (apps.size() / tries))).toList();
    return ranked.parallelStream()
        .limit(Math.max(count, MAX_CANDIDATES))
        .map(
            flag ->
                Map.entry(
                    flag,
                    tried.stream()
                        .mapToDouble(input -> logOdds.applyAsDouble(add(input, List.of(flag))))
                        .sum()))
        .sorted(Map.Entry.comparingByValue())
        .limit(count)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** An input with more flags, in those groups that were observed of it. */
  static Input add(Input input, List<String> flags) {
    Input declared =
        input
            .facet(Manifest.class)
            .map(
                manifest ->
                    manifest.withNames(
                        adding(FeatureGroup.PERMISSION, flags),
                        adding(FeatureGroup.ACTION, flags),
                        adding(FeatureGroup.CATEGORY, flags)))
            .map(manifest -> input.with(Manifest.class, manifest))
            .orElse(input);
    return input
        .facet(ApiCalls.class)
        .map(
            calls ->
                declared.with(
                    ApiCalls.class,
                    new ApiCalls(adding(FeatureGroup.API, flags).apply(calls.methods()))))
        .orElse(declared);
  }

  private static UnaryOperator<Set<String>> adding(FeatureGroup group, List<String> flags) {
    return names ->
        Stream.concat(
                names.stream(),
                flags.stream()
                    .filter(flag -> flag.startsWith(group.qualify("")))
                    .map(group::unqualify))
            .collect(Collectors.toSet());
  }
}
