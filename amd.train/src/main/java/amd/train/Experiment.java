package amd.train;

import amd.api.stage.Stage;
import amd.api.train.Calibration;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.Recipe;
import amd.api.train.Release;
import amd.api.train.TrainingSet;
import amd.train.calibrate.Platt;
import amd.train.calibrate.Thresholds;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import amd.train.split.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The work on one split: fit every role, calibrate all to one share of malware, and write. */
final class Experiment {
  private final Corpus corpus;
  private final Recipe recipe;
  private final long seed;
  private final Split split;
  private final String title;

  /**
   * A draft with its own calibration.
   *
   * @param raw its log-odds for each validation row, or NaN
   */
  private record Fitted(
      Trainers.Choice choice, Draft draft, double[] raw, Calibration calibration) {
    Calibration assuming(double share) {
      return new Calibration(calibration.slope(), calibration.intercept(), share);
    }

    boolean serves(String role) {
      return choice.name().role().equals(role);
    }
  }

  /** Takes a few words that tell it from the other experiments of a run. */
  Experiment(Corpus corpus, Recipe recipe, Split split, long seed, String title) {
    this.corpus = corpus;
    this.recipe = recipe;
    this.split = split;
    this.seed = seed;
    this.title = title;
  }

  /** An experiment on the 70/15/15 split of a seed. */
  static Experiment of(Corpus corpus, Recipe recipe, long seed) {
    return new Experiment(
        corpus,
        recipe,
        Split.of(corpus, recipe.equalRows() != Recipe.EqualRows.SCATTER, seed),
        seed,
        "seed " + seed);
  }

  Split split() {
    return split;
  }

  void train(Trainers trainers, Path folder, Consumer<String> progress) throws IOException {
    List<Example> validation = Split.weigh(split.validation(), recipe.balance());
    Map<String, Draft> drafts = draft(trainers, validation, progress);
    List<Fitted> models = new ArrayList<>();
    for (Trainers.Choice choice : trainers.choices()) {
      Draft draft = drafts.get(choice.name().role());
      if (draft != null) {
        double[] raw =
            draft.forCalibration(validation).stream()
                .mapToDouble(example -> draft.logOdds(example.sample()).orElse(Double.NaN))
                .toArray();
        models.add(new Fitted(choice, draft, raw, Platt.fit(validation, raw)));
      }
    }
    String mainRole = corpus.features().isEmpty() ? Stage.DYNAMIC : Stage.STATIC;
    Fitted deep =
        models.stream()
            .filter(model -> model.serves(mainRole))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "no running bundle trains the " + mainRole + " role"));
    double share = recipe.malwareShare().orElseGet(() -> malwareShare(deep));
    for (Fitted model : models) {
      double clearBelow = model.serves(Stage.SCREEN) ? clearBelow(model, deep, share) : 0;
      model
          .draft()
          .write(
              model.choice().name().in(folder),
              new Release(model.assuming(share), clearBelow, provenance(model.choice())));
    }
  }

  /** Fits each role that the data can teach. */
  private Map<String, Draft> draft(
      Trainers trainers, List<Example> validation, Consumer<String> progress) {
    List<Example> training = Split.weigh(split.training(), recipe.balance());
    Map<String, Draft> drafts = new HashMap<>();
    for (Trainers.Choice choice : trainers.choices()) {
      TrainingSet set =
          new TrainingSet(training, validation, corpus.features(), choice.settings(), drafts, seed);
      if (choice.trainer().canTrain(set)) {
        String role = choice.name().role();
        Draft draft =
            choice.trainer().train(set, step -> progress.accept(title + ", " + role + ": " + step));
        drafts.put(role, draft);
        drafts.putAll(draft.retuned());
      }
    }
    return drafts;
  }

  private double malwareShare(Fitted deep) {
    if (recipe.falseAlarms().isEmpty()) {
      return deep.calibration().malwareShare();
    }
    List<Path> noisy = recipe.noisy().stream().map(Experiment::canonical).toList();
    List<Boolean> trusted =
        recipe.data().stream().map(path -> !noisy.contains(canonical(path))).toList();
    double[] benign =
        validationRows(row -> !row.malware() && trusted.get(row.source()))
            .mapToDouble(row -> deep.raw()[row])
            .filter(raw -> !Double.isNaN(raw))
            .toArray();
    if (benign.length == 0) {
      throw new IllegalArgumentException(
          "--false-alarms needs benign rows from a source that is not --noisy");
    }
    return Thresholds.malwareShare(deep.calibration(), benign, recipe.falseAlarms().getAsDouble());
  }

  static Path canonical(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private double clearBelow(Fitted screen, Fitted deep, double share) {
    IntPredicate mayClear =
        row ->
            !Double.isNaN(screen.raw()[row])
                && screen.draft().mayClear(split.validation().get(row).input());
    return Thresholds.clearBelow(
        validationRows(Member::malware)
            .mapToDouble(
                row -> mayClear.test(row) ? screen.assuming(share).score(screen.raw()[row]) : 1)
            .toArray(),
        validationRows(Member::malware)
            .mapToDouble(row -> deep.assuming(share).score(deep.raw()[row]))
            .toArray());
  }

  private IntStream validationRows(Predicate<Member> wanted) {
    return IntStream.range(0, split.validation().size())
        .filter(row -> wanted.test(split.validation().get(row)));
  }

  /** It has no time and no folder in it, so that the same training gives the same file. */
  private List<String> provenance(Trainers.Choice choice) {
    return List.of(
        "data: "
            + recipe.data().stream()
                .map(path -> String.valueOf(path.getFileName()))
                .collect(Collectors.joining(", ")),
        "rows: "
            + split.training().size()
            + " training, "
            + split.validation().size()
            + " validation",
        "seed: " + seed,
        "balanced: " + recipe.balance(),
        "settings: " + choice.settings());
  }
}
