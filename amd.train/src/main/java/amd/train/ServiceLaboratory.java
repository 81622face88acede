package amd.train;

import static java.util.Objects.requireNonNull;

import amd.api.internal.Platform;
import amd.api.internal.SystemCalls;
import amd.api.internal.lab.Curves;
import amd.api.internal.lab.Destination;
import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Laboratory;
import amd.api.internal.lab.Protocol;
import amd.api.internal.lab.Recipe;
import amd.api.internal.lab.Study;
import amd.api.sample.Inspector;
import amd.api.scan.Detector;
import amd.api.scan.StageInfo;
import amd.api.stage.ModelLoader;
import amd.api.stage.ModelName;
import amd.api.stage.Stage;
import amd.api.train.Trainer;
import amd.model.file.ModelsOutput;
import amd.train.data.Corpus;
import amd.train.data.SourceReader;
import amd.train.measure.Summary;
import amd.train.measure.Trial;
import amd.train.pad.Padding;
import amd.train.pad.PaddingTrial;
import amd.train.split.Plan;
import amd.train.split.Split;
import amd.train.split.SplitTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The laboratory, over the trainer services. It measures what it wrote by serving it. */
@Component
public final class ServiceLaboratory implements Laboratory {
  /** The shares of the training rows on which a learning curve repeats a run. */
  private static final List<Double> LEARNING_SHARES = List.of(1.0 / 27, 1.0 / 9, 1.0 / 3);

  /** Fewer training rows of a class say nothing. */
  private static final int MIN_LEARNING_ROWS = 10;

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
    sources = new SourceReader(inspector, platform, calls);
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
      Trainers chosen = Trainers.of(trainers, recipe.roles(), recipe.settings());
      Corpus corpus = new CorpusReader(sources, chosen.facets()).readForTraining(recipe, progress);
      Plan plan = Plan.bySeed(corpus, isGrouped(recipe), seed);
      Plan.Titled run = plan.splits().get(0);
      Experiment.Outcome outcome =
          new Experiment(corpus, recipe, run).train(chosen, detector, scratch.path(), progress);
      Trial heldOut = Trial.run(run.title(), outcome.detector(), corpus, run.split().test());
      if (destination.splits().isPresent()) {
        SplitTables.write(corpus, run.split(), destination.splits().get());
      }
      scratch.publish();
      boolean unproven =
          recipe.aim().falseAlarms().stream()
              .anyMatch(share -> !outcome.thresholds().containsKey(share));
      return Summary.of(
          unproven
              ? corpus.noting(
                  "there are too few benign validation rows to vouch for --false-alarms")
              : corpus,
          plan.method(),
          List.of(heldOut),
          Map.of(),
          outcome.thresholds());
    }
  }

  @Override
  public Evaluation evaluate(Recipe recipe, Study study, Consumer<String> progress)
      throws IOException {
    if (study.protocol() instanceof Protocol.Trained trained) {
      Detector whole = detector.withModels(trained.models());
      Trainers.requireAmong(recipe.roles(), whole.stages().stream().map(StageInfo::role));
      Detector loaded = Trainers.only(recipe.roles(), whole);
      Set<Class<?>> facets = Trainers.of(trainers, Set.of(), Map.of()).facets();
      Corpus corpus = new CorpusReader(sources, facets).read(recipe, progress);
      progress.accept("scoring " + corpus.members().size() + " rows");
      Plan.Titled all =
          new Plan.Titled("all rows", new Split(corpus.members(), List.of(), corpus.members()), 0);
      return Summary.of(
          corpus,
          "Trained models, tested on all rows.",
          List.of(test(loaded, corpus, all, study.padding())),
          Map.of(),
          new TreeMap<>());
    }
    Trainers chosen = Trainers.of(trainers, recipe.roles(), recipe.settings());
    Corpus corpus = new CorpusReader(sources, chosen.facets()).readForTraining(recipe, progress);
    Plan plan = Plan.of(study.protocol(), corpus, isGrouped(recipe));
    if (study.splits().isPresent()) {
      SplitTables.write(corpus, plan, study.splits().get());
    }
    List<Experiment> runs =
        plan.splits().stream().map(run -> new Experiment(corpus, recipe, run)).toList();
    List<Trial> trials = trials(chosen, runs, study.padding(), progress);
    return Summary.of(
        corpus,
        plan.method(),
        trials,
        study.learningCurve()
            ? learningCurve(chosen, runs.get(0), trials.get(0), progress)
            : Map.of(),
        new TreeMap<>());
  }

  private static boolean isGrouped(Recipe recipe) {
    return recipe.equalRows() != Recipe.EqualRows.SCATTER;
  }

  private Map<String, List<Curves.Point>> learningCurve(
      Trainers chosen, Experiment whole, Trial ofWhole, Consumer<String> progress)
      throws IOException {
    List<Experiment> sizes =
        new ArrayList<>(
            LEARNING_SHARES.stream()
                .map(whole::onShare)
                .filter(part -> part.run().split().fewestOfAClass() >= MIN_LEARNING_ROWS)
                .toList());
    List<Trial> trials = new ArrayList<>(trials(chosen, sizes, 0, progress));
    sizes.add(whole);
    trials.add(ofWhole);
    Map<String, List<Curves.Point>> curves = new LinkedHashMap<>();
    for (int i = 0; i < sizes.size(); i++) {
      int rows = sizes.get(i).run().split().training().size();
      trials
          .get(i)
          .aucs()
          .forEach(
              (role, auc) ->
                  curves
                      .computeIfAbsent(role, r -> new ArrayList<>())
                      .add(new Curves.Point(rows, auc)));
    }
    return curves;
  }

  private List<Trial> trials(
      Trainers chosen, List<Experiment> experiments, int padding, Consumer<String> progress)
      throws IOException {
    try {
      return experiments.parallelStream()
          .map(experiment -> trial(chosen, experiment, padding, progress))
          .toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private Trial trial(
      Trainers chosen, Experiment experiment, int padding, Consumer<String> progress) {
    try (ModelsOutput scratch = new ModelsOutput()) {
      return test(
          experiment.train(chosen, detector, scratch.path(), progress).detector(),
          experiment.corpus(),
          experiment.run(),
          padding);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Trial test(Detector serving, Corpus corpus, Plan.Titled run, int padding) {
    Trial trial = Trial.run(run.title(), serving, corpus, run.split().test());
    return padding == 0
        ? trial
        : trial.with(
            PaddingTrial.run(
                serving,
                run.split().test(),
                Padding.benignLooking(run.split().training(), corpus.features()),
                padding));
  }
}
