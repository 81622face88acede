package amd.train.stages.trees;

import amd.api.sample.Sample;
import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Release;
import amd.api.train.Settings;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.model.feature.FeatureEncoder;
import amd.model.feature.FeatureGroup;
import amd.stage.trees.model.BoostedTrees;
import amd.stage.trees.model.Forest;
import amd.stage.trees.model.Tree;
import amd.train.stages.rows.BaseModel;
import amd.train.stages.rows.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Trains boosted trees, or adds trees to a model. */
@Component(property = {Stage.ROLE + "=" + Stage.TREES, ModelLoader.KIND + "=" + BoostedTrees.KIND})
public final class TreesTrainer implements Trainer {
  /** Each leaf of a growing tree holds a histogram of all features. */
  private static final int MAX_FEATURES = 10_000;

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "maxTrees",
        "1000",
        "rate",
        "0.05",
        "leaves",
        "64",
        "featureShare",
        "0.2",
        "minLeaf",
        "3",
        "l2",
        "0.1",
        "copyExponent",
        "0.5",
        "monotone",
        "false");
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(BoostedTrees.KIND, set.settings());
    Boosting.Plan plan =
        new Boosting.Plan(
            settings.count("maxTrees", 1),
            settings.number("rate", 0.001, 1),
            settings.count("leaves", 2, Tree.MAX_LEAVES),
            settings.number("featureShare", 0.001, 1),
            Math.min(settings.count("minLeaf", 1), Rows.minOccurrences(set.training())),
            settings.number("l2", 0.001, 1000),
            settings.number("copyExponent", 0, 1),
            false);
    BoostedTrees base =
        BaseModel.read(set, Stage.TREES, BoostedTrees.FORMAT, BoostedTrees.class)
            .orElse(new BoostedTrees(new FeatureEncoder(List.of()), List.of(), List.of()));
    boolean monotone = settings.flag("monotone") || !base.monotone().isEmpty();

    progress.accept("choosing features");
    Rows training = Rows.of(set, EnumSet.allOf(FeatureGroup.class)).mostInformative(MAX_FEATURES);
    if (!base.free().isEmpty()) {
      training = Rows.encode(base.encoder().plus(training.encoder()), set.training());
    }
    Rows validation = Rows.encode(training.encoder(), set.validation());
    List<Forest> added = new ArrayList<>();
    added.add(Boosting.fit(training, validation, base.free(), plan, set.seed(), progress));
    if (monotone) {
      added.add(
          Boosting.fit(
              training,
              validation,
              base.monotone(),
              plan.monotoneVariant(),
              set.seed(),
              step -> progress.accept("monotone " + step)));
    }
    return new TreesDraft(join(base, added, training.encoder()));
  }

  /**
   * Keeps the features that are read, and one at least, so that the stage knows when to abstain.
   */
  private static BoostedTrees join(BoostedTrees base, List<Forest> added, FeatureEncoder encoder) {
    int kept = Math.max(1, base.encoder().features().size());
    int[] positions =
        IntStream.range(0, encoder.features().size())
            .filter(i -> i < kept || added.stream().anyMatch(forest -> forest.reads(i)))
            .toArray();
    List<Forest> selected = added.stream().map(forest -> forest.select(positions)).toList();
    return new BoostedTrees(
        encoder.select(positions),
        Stream.concat(base.free().stream(), selected.stream().limit(1)).toList(),
        Stream.concat(base.monotone().stream(), selected.stream().skip(1)).toList());
  }

  record TreesDraft(BoostedTrees trees) implements Draft {
    @Override
    public OptionalDouble logOdds(Sample sample) {
      return trees.answer(sample).stream().mapToDouble(BoostedTrees.Answer::logOdds).findFirst();
    }

    @Override
    public void write(Path file, Release release) throws IOException {
      BoostedTrees.FORMAT.write(file, trees, release);
    }
  }
}
