package amd.train.stages.trees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Columns;
import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Sample;
import amd.api.train.Calibration;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.Release;
import amd.api.train.TrainingSet;
import amd.model.feature.Feature;
import amd.model.feature.FeatureGroup;
import amd.stage.trees.model.BoostedTrees;
import amd.stage.trees.model.Forest;
import amd.stage.trees.model.Tree;
import amd.train.stages.Generated;
import amd.train.stages.rows.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreesTrainerTest {
  private static final Release RELEASE = new Release(new Calibration(1, 0, 0.5), 0, List.of());
  private static final BoostedTrees HARDENED = train(set(Map.of("monotone", "true"), 1)).trees();

  @TempDir Path folder;

  private static TrainingSet set(Map<String, String> changes, long seed) {
    Map<String, String> settings = new HashMap<>(new TreesTrainer().settings());
    settings.putAll(changes);
    return Generated.exclusiveOr(settings, seed);
  }

  private static TreesTrainer.TreesDraft train(TrainingSet set) {
    return (TreesTrainer.TreesDraft) new TreesTrainer().train(set, step -> {});
  }

  private byte[] file(long seed) throws IOException {
    train(set(Map.of("maxTrees", "20"), seed)).write(folder.resolve("model"), RELEASE);
    return Files.readAllBytes(folder.resolve("model"));
  }

  @Test
  void theyLearnWhatNoLinearModelCan() {
    TrainingSet set = set(Map.of(), 1);

    assertThat(Generated.accuracy(train(set), set)).isGreaterThan(0.98);
  }

  @Test
  void theStoredForestGivesTheLogOddsThatTrainingAddedUpForNumbersToo() throws IOException {
    Random random = new Random(1);
    List<Example> examples =
        random
            .doubles(600, 0, 100)
            .mapToObj(
                size ->
                    new Example(
                        Input.facts(
                            "row",
                            List.of(
                                new Columns(
                                    Map.of("size", size, "noise", (double) random.nextInt(50))))),
                        size > 30 && size < 60,
                        1))
            .toList();
    Rows rows =
        Rows.of(
            new TrainingSet(
                examples,
                examples,
                Set.of("column:size", "column:noise"),
                Map.of(),
                Map.of(),
                Optional.empty(),
                1),
            Set.of(FeatureGroup.COLUMN));
    Slots slots = Slots.of(rows);
    Part grown = new Part(rows, slots, 1, List.of());
    Part held = new Part(rows, slots, 1, List.of());
    Boosting.Plan plan = new Boosting.Plan(5, 1, Tree.MAX_LEAVES, 1, 1, 0.001, 1, false);
    List<Tree> trees =
        Stream.generate(() -> new Growth(plan, slots, grown, held, new int[] {0, 1}).grow())
            .limit(5)
            .toList();
    Path file = folder.resolve("model");
    BoostedTrees.FORMAT.write(
        file,
        new BoostedTrees(rows.encoder(), List.of(Forest.of(0, trees, 2)), List.of()),
        RELEASE);

    assertThat(new Part(rows, slots, 1, BoostedTrees.FORMAT.read(file).model().free()).loss())
        .isCloseTo(grown.loss(), within(1e-9))
        .isCloseTo(held.loss(), within(1e-9))
        .isLessThan(0.1);
  }

  @Property(seed = "1", tries = 300)
  void noAddedFeatureLowersTheFloorAndTheAnswerIsNeverBelowIt(@ForAll long seed) {
    Random random = new Random(seed);
    List<Feature> features = HARDENED.encoder().features();
    Sample app = Input.facts("row", List.of(Manifest.of(Optional.of(Set.of()), Optional.empty())));
    double floor = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < 12; i++) {
      app =
          Generated.adding(
              app,
              FeatureGroup.PERMISSION.unqualify(
                  features.get(random.nextInt(features.size())).name()));
      BoostedTrees.Answer answer = HARDENED.answer(app).orElseThrow();
      assertThat(answer.floor().orElseThrow()).isBetween(floor - 1e-9, answer.logOdds());
      floor = answer.floor().orElseThrow();
    }
  }

  @Test
  void fineTuningOnAFewRowsKeepsWhatWasLearntAndTakesUpNewFeatures() throws IOException {
    TrainingSet set = set(Map.of("maxTrees", "60"), 1);
    train(set).write(folder.resolve("trees.gbdt.model"), RELEASE);

    Draft tuned = train(Generated.tuning(set(Map.of("maxTrees", "10"), 1), folder));

    Sample row = set.training().get(0).sample();
    assertThat(Generated.accuracy(tuned, set)).isGreaterThan(0.95);
    assertThat(tuned.logOdds(Generated.adding(row, "NEW")).orElseThrow())
        .isGreaterThan(tuned.logOdds(row).orElseThrow());
  }

  @Test
  void theSeedDecidesTheFile() throws IOException {
    assertThat(file(1)).isEqualTo(file(1)).isNotEqualTo(file(2));
  }
}
