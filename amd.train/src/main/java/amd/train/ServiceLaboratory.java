package amd.train;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Inspector;
import amd.api.sample.Platform;
import amd.api.sample.SystemCalls;
import amd.api.scan.Detector;
import amd.api.stage.ModelLoader;
import amd.api.stage.ModelName;
import amd.api.stage.Stage;
import amd.api.train.Destination;
import amd.api.train.Evaluation;
import amd.api.train.Laboratory;
import amd.api.train.Recipe;
import amd.api.train.Trainer;
import amd.model.file.ModelsOutput;
import amd.train.data.Corpus;
import amd.train.data.Source;
import amd.train.data.SourceReader;
import amd.train.measure.Mean;
import amd.train.measure.Trial;
import amd.train.split.Split;
import amd.train.split.SplitTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The laboratory, over the trainer services. It measures what it wrote by serving it. */
@Component
public final class ServiceLaboratory implements Laboratory {
  private final SourceReader sources;
  private final Detector detector;

  /** By role, so that a trainer of higher rank takes the place of another. */
  private final Map<ModelName, Trainer> trainers;

  @Activate
  public ServiceLaboratory(
      @Reference Inspector inspector,
      @Reference Platform platform,
      @Reference SystemCalls calls,
      @Reference Detector detector,
      @Reference(service = Trainer.class, policyOption = ReferencePolicyOption.GREEDY)
          List<Map.Entry<Map<String, Object>, Trainer>> lowestRankFirst) {
    this.sources = new SourceReader(inspector, platform, calls);
    this.detector = detector;
    trainers = new HashMap<>();
    for (Map.Entry<Map<String, Object>, Trainer> trainer : lowestRankFirst) {
      Map<String, Object> properties = trainer.getKey();
      ModelName name =
          new ModelName(
              String.valueOf(properties.get(Stage.ROLE)),
              String.valueOf(properties.get(ModelLoader.KIND)));
      trainers.keySet().removeIf(other -> other.role().equals(name.role()));
      trainers.put(name, trainer.getValue());
    }
  }

  @Override
  public Evaluation train(
      Recipe recipe, long seed, Destination destination, Consumer<String> progress)
      throws IOException {
    try (ModelsOutput scratch = new ModelsOutput(destination)) {
      Trainers chosen = Trainers.of(trainers, recipe.settings());
      Corpus corpus = readForTraining(recipe, progress);
      Experiment experiment = Experiment.of(corpus, recipe, seed);
      experiment.train(chosen, scratch.path(), progress);
      Evaluation heldOut =
          Trial.run(detector.withModels(scratch.path()), corpus, experiment.split().test());
      if (destination.splits().isPresent()) {
        SplitTables.write(corpus, experiment.split(), destination.splits().get());
      }
      scratch.publish();
      return heldOut;
    }
  }

  @Override
  public Evaluation evaluate(Recipe recipe, int seeds, Consumer<String> progress)
      throws IOException {
    if (seeds < 1) {
      throw new IllegalArgumentException("--seeds must be at least 1");
    }
    Trainers chosen = Trainers.of(trainers, recipe.settings());
    Corpus corpus = readForTraining(recipe, progress);
    return mean(
        chosen,
        corpus,
        LongStream.rangeClosed(1, seeds).mapToObj(seed -> Experiment.of(corpus, recipe, seed)),
        progress);
  }

  @Override
  public Evaluation crossValidate(
      Recipe recipe, int folds, Optional<Path> splits, Consumer<String> progress)
      throws IOException {
    if (folds < 2) {
      throw new IllegalArgumentException("--folds must be at least 2");
    }
    Trainers chosen = Trainers.of(trainers, recipe.settings());
    Corpus corpus = readForTraining(recipe, progress);
    List<Experiment> experiments = new ArrayList<>();
    for (Split split :
        Split.folds(corpus, folds, recipe.equalRows() != Recipe.EqualRows.SCATTER, 1)) {
      int fold = experiments.size() + 1;
      experiments.add(new Experiment(corpus, recipe, split, fold, "fold " + fold));
      if (splits.isPresent()) {
        SplitTables.write(corpus, split, splits.get().resolve("fold-" + fold));
      }
    }
    return mean(chosen, corpus, experiments.stream(), progress);
  }

  private Evaluation mean(
      Trainers chosen, Corpus corpus, Stream<Experiment> experiments, Consumer<String> progress)
      throws IOException {
    try {
      return Mean.of(
          experiments
              .parallel()
              .map(experiment -> trial(chosen, corpus, experiment, progress))
              .toList());
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  @Override
  public Evaluation evaluate(Recipe recipe, Path models, Consumer<String> progress)
      throws IOException {
    Detector loaded = detector.withModels(models);
    Corpus corpus = read(recipe, progress);
    progress.accept("scoring " + corpus.members().size() + " rows");
    return Trial.run(loaded, corpus, corpus.members());
  }

  private Evaluation trial(
      Trainers chosen, Corpus corpus, Experiment experiment, Consumer<String> progress) {
    try (ModelsOutput scratch = new ModelsOutput()) {
      experiment.train(chosen, scratch.path(), progress);
      return Trial.run(detector.withModels(scratch.path()), corpus, experiment.split().test());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Corpus readForTraining(Recipe recipe, Consumer<String> progress) throws IOException {
    Corpus corpus = read(recipe, progress).forTraining();
    if (corpus.features().isEmpty() && !corpus.recorded()) {
      throw new IllegalArgumentException(
          corpus.sourceNames().size() > 1
              ? "the sources have no feature in common"
              : "the data has no feature");
    }
    return corpus;
  }

  private Corpus read(Recipe recipe, Consumer<String> progress) throws IOException {
    requireSound(recipe);
    List<Source> read = new ArrayList<>();
    for (Path path : recipe.data()) {
      read.add(sources.read(path, progress));
    }
    Corpus corpus = Corpus.of(read);
    return recipe.equalRows() == Recipe.EqualRows.DROP ? corpus.withoutDuplicates() : corpus;
  }

  private static void requireSound(Recipe recipe) {
    Set<Path> data = new HashSet<>();
    for (Path path : recipe.data()) {
      if (!data.add(Experiment.canonical(path))) {
        throw new IllegalArgumentException("--data names " + path + " twice");
      }
    }
    for (Path path : recipe.noisy()) {
      if (!data.contains(Experiment.canonical(path))) {
        throw new IllegalArgumentException("--noisy " + path + " is not one of the --data paths");
      }
    }
    if (recipe.falseAlarms().stream().anyMatch(share -> !(share > 0 && share < 1))) {
      throw new IllegalArgumentException(
          "--false-alarms must be between 0 and 1, such as 0.02 for 2%");
    }
    if (recipe.malwareShare().stream()
        .anyMatch(share -> !(share > 0 && share < 1) || recipe.falseAlarms().isPresent())) {
      throw new IllegalArgumentException(
          "--malware-share must be between 0 and 1, and takes the place of --false-alarms");
    }
  }
}
