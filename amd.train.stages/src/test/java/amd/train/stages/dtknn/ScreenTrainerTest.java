package amd.train.stages.dtknn;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.train.Calibration;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.Release;
import amd.api.train.TrainingSet;
import amd.model.feature.Feature;
import amd.model.feature.FeatureGroup;
import amd.model.feature.Vocabulary;
import amd.stage.dtknn.model.Leaf;
import amd.stage.dtknn.model.Neighbour;
import amd.stage.dtknn.model.Node;
import amd.stage.dtknn.model.ScreenTree;
import amd.stage.dtknn.model.Split;
import amd.train.stages.Generated;
import amd.train.stages.rows.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScreenTrainerTest {
  @TempDir Path folder;

  private ScreenTree stored(Draft draft) throws IOException {
    Path file = folder.resolve("screen.dtknn.model");
    draft.write(file, new Release(new Calibration(1, 0, 0.5), 0, List.of()));
    return ScreenTree.FORMAT.read(file).model();
  }

  private static List<Leaf> leaves(Node node) {
    return node instanceof Split split
        ? Stream.concat(leaves(split.low()).stream(), leaves(split.high()).stream()).toList()
        : List.of((Leaf) node);
  }

  private static TrainingSet set(int features) {
    return Generated.exclusiveOr(
        Map.of(
            "features",
            "" + features,
            "maxCorrelation",
            "0.8",
            "leafConfidence",
            "0.8",
            "maxDepth",
            "24"),
        1);
  }

  @Test
  void itSelectsTheFeaturesThatMatterAndNotTheirTwins() throws IOException {
    Draft draft = new ScreenTrainer().train(set(2), step -> {});
    ScreenTree tree = stored(draft);

    assertThat(tree.encoder().features())
        .extracting(Feature::name)
        .containsExactlyInAnyOrder("permission:A", "permission:B");
    assertThat(Generated.accuracy(draft, set(2))).isEqualTo(1);
    assertThat(leaves(tree.root())).hasSize(4).allMatch(leaf -> leaf.neighbours().isEmpty());
  }

  @Test
  void aWeakLeafKeepsItsRowsAndNeverClears() throws IOException {
    // With one of the two features that decide, no leaf can be sure.
    List<Leaf> leaves = leaves(stored(new ScreenTrainer().train(set(1), step -> {})).root());

    assertThat(leaves).noneMatch(Leaf::proven);
    assertThat(
            leaves.stream()
                .flatMap(leaf -> leaf.neighbours().stream())
                .mapToInt(Neighbour::rows)
                .sum())
        .isEqualTo(1000);
  }

  @Test
  void pruningRemovesTheSplitsThatOnlyFitNoise() {
    Random random = new Random(1);
    TrainingSet set = set(2);
    List<Example> noisy =
        set.training().stream()
            .map(row -> new Example(row.sample(), row.malware() != random.nextDouble() < 0.05, 1))
            .toList();
    Rows rows = Rows.encode(Vocabulary.fit(set, Set.of(FeatureGroup.PERMISSION), 1), noisy);
    Branch grown = new Cart(rows).grow(IntStream.range(0, rows.width()).toArray());

    assertThat(size(grown)).isGreaterThan(40);
    assertThat(size(grown.prune(new Branch.Pruning(Cart.MAX_DEPTH, 2, 4)))).isEqualTo(4);
    assertThat(size(grown.prune(new Branch.Pruning(1, 2, 0)))).isEqualTo(2);
  }

  private static int size(Branch branch) {
    return branch.fork().map(fork -> size(fork.low()) + size(fork.high())).orElse(1);
  }
}
