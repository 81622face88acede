package amd.train.stages.dtknn;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.model.feature.FeatureEncoder;
import amd.model.feature.FeatureGroup;
import amd.model.feature.Vocabulary;
import amd.stage.dtknn.model.ScreenTree;
import amd.train.stages.rows.CorrelationFilter;
import amd.train.stages.rows.Rows;
import amd.train.stages.rows.Settings;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Trains the screen. It draws nothing at random. */
@Component(property = {Stage.ROLE + "=" + Stage.SCREEN, ModelLoader.KIND + "=" + ScreenTree.KIND})
public final class ScreenTrainer implements Trainer {
  /** Elimination grows dozens of trees, so it starts from only the most informative features. */
  private static final int MAX_RANKED = 300;

  /**
   * Mutual information and chi-square nearly agree, and are blind to redundancy, so an equal vote
   * is not always best. Validation chooses.
   */
  private static final double[] ELIMINATION_WEIGHTS = {1.0 / 3, 2.0 / 3, 0.9, 0.98};

  @Override
  public Map<String, String> settings() {
    return Map.of("features", "25", "maxCorrelation", "0.8");
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(ScreenTree.KIND, set.settings());
    int features = settings.count("features", 1);
    progress.accept("ranking features");
    FeatureEncoder all =
        Vocabulary.fit(set, EnumSet.allOf(FeatureGroup.class), Rows.minOccurrences(set.training()));
    Rows candidates =
        CorrelationFilter.apply(
            Rows.encode(all, set.training()),
            settings.number("maxCorrelation", 0, 1),
            Math.max(MAX_RANKED, features));
    FeatureRanking ranking = new FeatureRanking(candidates);

    progress.accept("searching for the best tree");
    ScreenTree tree =
        Arrays.stream(ELIMINATION_WEIGHTS)
            .mapToObj(
                weight ->
                    new TreeSearch(candidates.select(ranking.best(features, weight)))
                        .best(set.validation()))
            .min(Comparator.comparingDouble(TreeSearch.Result::error))
            .orElseThrow()
            .tree();
    return ScreenTree.FORMAT.draft(tree, tree::logOdds);
  }
}
