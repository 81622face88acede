package amd.train;

import static java.util.Objects.requireNonNull;

import amd.api.internal.lab.Recipe;
import amd.api.scan.Detector;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.TrainingSet;
import amd.train.data.Corpus;
import amd.train.pad.Hardening;
import amd.train.split.Plan;
import amd.train.split.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The work on one split: fit every role that the data can teach, and write a models folder. */
record Experiment(Corpus corpus, Recipe recipe, Plan.Titled run) {

  /**
   * The models as they serve.
   *
   * @param thresholds the score that each share of the benign validation rows reaches
   */
  record Outcome(Detector detector, SortedMap<Double, Double> thresholds) {}

  /** Takes the detector that is to serve the models. */
  Outcome train(Trainers trainers, Detector detector, Path folder, Consumer<String> progress)
      throws IOException {
    List<Example> validation = Split.weigh(run.split().validation(), recipe.balance());
    Map<String, Draft> drafts = draft(trainers, validation, progress);
    if (drafts.isEmpty()) {
      throw new IllegalArgumentException(
          corpus.hasOnlyFamilies()
              ? "the data has no benign rows, and no add-on in --plugins can learn its families"
              : "the data has nothing that the trainers of "
                  + trainers.choices().stream()
                      .map(choice -> choice.name().role())
                      .collect(Collectors.joining(", "))
                  + " learn from");
    }
    progress.accept(run.title() + ": calibrating");
    List<Fitted> models =
        trainers.choices().stream()
            .filter(choice -> drafts.containsKey(choice.name().role()))
            .map(
                choice ->
                    Fitted.of(choice, requireNonNull(drafts.get(choice.name().role())), validation))
            .toList();
    return new Releaser(this, models, detector, folder).release();
  }

  private Map<String, Draft> draft(
      Trainers trainers, List<Example> validation, Consumer<String> progress) {
    List<Example> weighed = Split.weigh(run.split().training(), recipe.balance());
    List<Example> training =
        recipe.padded() == 0 ? weighed : harden(weighed, validation, trainers, progress);
    Map<String, Draft> drafts = new HashMap<>();
    for (Trainers.Choice choice : trainers.choices()) {
      TrainingSet set = set(choice, training, validation, drafts);
      if ((choice.trainer().tellsFamilies() || !corpus.hasOnlyFamilies())
          && choice.trainer().canTrain(set)) {
        String role = choice.name().role();
        Draft draft =
            choice
                .trainer()
                .train(set, step -> progress.accept(run.title() + ", " + role + ": " + step));
        drafts.put(role, draft);
        drafts.putAll(draft.retuned());
      }
    }
    return drafts;
  }

  /** The trees are the quickest to fit, so they are what the padding is tried on. */
  private List<Example> harden(
      List<Example> weighed,
      List<Example> validation,
      Trainers trainers,
      Consumer<String> progress) {
    Trainers.Choice trees =
        trainers.choices().stream()
            .filter(choice -> choice.name().role().equals(Stage.TREES))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "--harden needs a bundle that trains the trees role"));
    return new Hardening(
            run.split().training(), weighed, corpus.features(), recipe.padded(), run.seed())
        .run(
            rows ->
                trees
                    .trainer()
                    .train(
                        set(trees, rows, validation, Map.of()),
                        step -> progress.accept(run.title() + ", hardening: " + step)));
  }

  private TrainingSet set(
      Trainers.Choice choice,
      List<Example> training,
      List<Example> validation,
      Map<String, Draft> drafts) {
    return new TrainingSet(
        training,
        validation,
        corpus.features(),
        choice.settings(),
        drafts,
        recipe.base(),
        run.seed());
  }

  /** The same experiment on a share of each class of each source's training rows. */
  Experiment onShare(double share) {
    Split split = run.split().withTrainingShare(share, run.seed());
    return new Experiment(
        corpus, recipe, new Plan.Titled(split.training().size() + " rows", split, run.seed()));
  }

  /** It has no time and no folder in it, so that the same training gives the same file. */
  List<String> provenance(Trainers.Choice choice) {
    return List.of(
        "data: "
            + recipe.data().stream()
                .map(path -> String.valueOf(path.getFileName()))
                .collect(Collectors.joining(", ")),
        "rows: "
            + run.split().training().size()
            + " training, "
            + run.split().validation().size()
            + " validation",
        "seed: " + run.seed(),
        "balanced: " + recipe.balance(),
        "padded: " + recipe.padded(),
        "fine-tuned: " + recipe.base().isPresent(),
        "settings: " + choice.settings());
  }
}
