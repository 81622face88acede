package amd.train.stages.dtknn;

import amd.api.sample.Sample;
import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Release;
import amd.api.train.Settings;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.model.feature.Feature;
import amd.model.feature.FeatureEncoder;
import amd.model.feature.FeatureGroup;
import amd.stage.dtknn.model.ScreenTree;
import amd.train.stages.rows.CorrelationFilter;
import amd.train.stages.rows.Relevance;
import amd.train.stages.rows.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  /** A flag this many times as common in malware keeps an app from being cleared. */
  private static final double SUSPICIOUS_RATIO = 4;

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "features",
        "25",
        "maxCorrelation",
        "0.8",
        "leafConfidence",
        "0.8",
        "maxDepth",
        Integer.toString(Cart.MAX_DEPTH));
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(ScreenTree.KIND, set.settings());
    int features = settings.count("features", 1);

    double leafConfidence = settings.number("leafConfidence", 0.5, 1);
    int maxDepth = settings.count("maxDepth", 1, Cart.MAX_DEPTH);
    progress.accept("ranking features");
    Rows rows = Rows.of(set, EnumSet.allOf(FeatureGroup.class));
    Rows candidates =
        CorrelationFilter.apply(
            rows, settings.number("maxCorrelation", 0, 1), Math.max(MAX_RANKED, features));
    FeatureRanking ranking = new FeatureRanking(candidates);

    progress.accept("searching for the best tree");
    TreeSearch.Result best =
        Arrays.stream(ELIMINATION_WEIGHTS)
            .mapToObj(
                weight ->
                    new TreeSearch(
                            candidates.select(ranking.best(features, weight)),
                            leafConfidence,
                            maxDepth)
                        .best(set.validation()))
            .min(Comparator.comparingDouble(TreeSearch.Result::error))
            .orElseThrow();
    return new ScreenDraft(
        new ScreenTree(best.encoder(), best.root(), blindSpots(rows, best.encoder())));
  }

  /** Only from groups that the tree reads anyway, so that they cost no extraction. */
  private static FeatureEncoder blindSpots(Rows rows, FeatureEncoder seen) {
    Set<FeatureGroup> groups =
        seen.features().stream()
            .map(Feature::group)
            .filter(FeatureGroup.FLAGS::contains)
            .collect(Collectors.toSet());
    Relevance relevance = new Relevance(rows);
    List<Feature> all = rows.encoder().features();
    return rows.encoder()
        .select(
            IntStream.range(0, all.size())
                .filter(
                    i ->
                        groups.contains(all.get(i).group())
                            && !seen.features().contains(all.get(i)))
                .filter(i -> relevance.likelihoodRatio(i) > SUSPICIOUS_RATIO)
                .toArray());
  }

  private record ScreenDraft(ScreenTree tree) implements Draft {
    @Override
    public OptionalDouble logOdds(Sample sample) {
      return tree.answer(sample).stream().mapToDouble(ScreenTree.Answer::logOdds).findFirst();
    }

    @Override
    public boolean mayClear(Sample sample) {
      return tree.answer(sample).filter(ScreenTree.Answer::mayClear).isPresent();
    }

    @Override
    public void write(Path file, Release release) throws IOException {
      ScreenTree.FORMAT.write(file, tree, release);
    }
  }
}
