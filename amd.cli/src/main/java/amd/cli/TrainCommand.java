package amd.cli;

import amd.api.internal.lab.Destination;
import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Laboratory;
import amd.api.internal.lab.Recipe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    description =
        "Trains a models folder, and prints its results on the 15%% of rows that it held out.")
final class TrainCommand implements Callable<Integer> {
  private final Environment environment;

  @Mixin private RecipeOptions options;
  @Mixin private PluginOptions plugins;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The models folder to write.")
  private Path out = Path.of("");

  @Option(names = "--force", description = "Replace the models that are already there.")
  private boolean force;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Decides the split and the weights (default: 1).")
  private long seed = 1;

  @Option(
      names = "--splits",
      paramLabel = "DIR",
      description = "Also write the training, validation and test rows here, as tables.")
  private @Nullable Path splits;

  TrainCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    plugins.setUp(environment);
    Destination destination = new Destination(out, force, Optional.ofNullable(splits));
    Evaluation heldOut =
        environment
            .service(Laboratory.class)
            .train(
                options.toRecipe(Recipe.EqualRows.GROUP),
                seed,
                destination,
                environment.progress()::show);
    environment.out().println(options.format.of(heldOut));
    return AmdTool.CLEAN;
  }
}
