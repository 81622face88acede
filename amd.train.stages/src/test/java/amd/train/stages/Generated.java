package amd.train.stages;

import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Sample;
import amd.api.train.Base;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.TrainingSet;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generated rows, which show that an algorithm works and say nothing about accuracy on apps. */
public final class Generated {
  private static final int FLAGS = 24;

  private Generated() {}

  /**
   * Malware has A or B, but not both, which no linear model can learn. A_TWIN always goes with A,
   * and the other flags are noise in three clusters.
   */
  public static TrainingSet exclusiveOr(Map<String, String> settings, long seed) {
    Random random = new Random(7);
    List<Example> rows = Stream.generate(() -> row(random)).limit(1200).toList();
    Set<String> features =
        Stream.concat(
                Stream.of("A", "A_TWIN", "B"), IntStream.range(0, FLAGS).mapToObj(i -> "N" + i))
            .map(name -> "permission:" + name)
            .collect(Collectors.toSet());
    return new TrainingSet(
        rows.subList(0, 1000),
        rows.subList(1000, 1200),
        features,
        settings,
        Map.of(),
        Optional.empty(),
        seed);
  }

  /** A set's validation rows, with a flag NEW in each malicious one, to fine-tune a folder on. */
  public static TrainingSet tuning(TrainingSet set, Path base) {
    List<Example> rows =
        set.validation().stream()
            .map(row -> row.malware() ? new Example(adding(row.sample(), "NEW"), true, 1) : row)
            .toList();
    Set<String> features = new HashSet<>(set.features());
    features.add("permission:NEW");
    return new TrainingSet(
        rows.subList(0, 24),
        rows.subList(24, 48),
        features,
        set.settings(),
        Map.of(),
        Optional.of(new Base(Optional.of(base))),
        1);
  }

  /** A row with one more permission. */
  public static Input adding(Sample row, String permission) {
    Set<String> permissions =
        new HashSet<>(row.facet(Manifest.class).orElseThrow().permissions().orElseThrow());
    permissions.add(permission);
    return Input.facts("row", List.of(Manifest.of(Optional.of(permissions), Optional.empty())));
  }

  /** The share of validation rows on the right side of even odds. */
  public static double accuracy(Draft draft, TrainingSet set) {
    return set.validation().stream()
            .filter(row -> draft.logOdds(row.sample()).orElseThrow() > 0 == row.malware())
            .count()
        / (double) set.validation().size();
  }

  private static Example row(Random random) {
    Set<String> permissions = new HashSet<>();
    boolean a = random.nextDouble() < 0.35;
    boolean b = random.nextDouble() < 0.35;
    permissions.addAll(a ? Set.of("A", "A_TWIN") : Set.of());
    permissions.addAll(b ? Set.of("B") : Set.of());
    int cluster = random.nextInt(3);
    IntStream.range(0, FLAGS)
        .filter(i -> random.nextDouble() < (i % 3 == cluster ? 0.8 : 0.05))
        .forEach(i -> permissions.add("N" + i));
    return new Example(
        Input.facts("row", List.of(Manifest.of(Optional.of(permissions), Optional.empty()))),
        a != b,
        1);
  }
}
