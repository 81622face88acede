package amd.cli;

import amd.api.train.Evaluation;
import amd.api.train.Laboratory;
import amd.api.train.Recipe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description =
        "Scores the folder in --models on all rows, or trains and tests on splits or folds.")
final class EvaluateCommand implements Callable<Integer> {
  private final Environment environment;

  @Mixin private RecipeOptions options;

  @Mixin private SetupOptions setup;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Print the mean over seeds 1 to N (default: 1).")
  private int seeds = 1;

  @Option(
      names = "--grouped",
      description = "Keep rows with the same features on one side of a split, as train does.")
  private boolean grouped;

  @Option(
      names = "--folds",
      paramLabel = "K",
      description = "Cross-validate: test on each of K folds, and print the mean.")
  private @Nullable Integer folds;

  @Option(
      names = "--splits",
      paramLabel = "DIR",
      description = "With --folds, also write each fold's rows here, as tables.")
  private @Nullable Path splits;

  EvaluateCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    Path models = setup.models().orElse(null);
    if (models != null && (options.shapeTraining() || grouped || seeds != 1 || folds != null)) {
      throw new IllegalArgumentException(
          "--models trains nothing, so it goes only with --data, --dedup and --format");
    }
    if (folds == null ? splits != null : seeds != 1) {
      throw new IllegalArgumentException(
          "--folds takes the place of --seeds, and --splits needs it");
    }
    setup.setUp(environment);
    Laboratory laboratory = environment.service(Laboratory.class);
    Recipe recipe = options.toRecipe(grouped ? Recipe.EqualRows.GROUP : Recipe.EqualRows.SCATTER);
    Consumer<String> progress = environment.progress()::show;
    Evaluation evaluation;
    if (models != null) {
      evaluation = laboratory.evaluate(recipe, models, progress);
    } else if (folds != null) {
      evaluation = laboratory.crossValidate(recipe, folds, Optional.ofNullable(splits), progress);
    } else {
      evaluation = laboratory.evaluate(recipe, seeds, progress);
    }
    environment.out().println(options.format.of(evaluation));
    return AmdTool.CLEAN;
  }
}
