package amd.cli;

import static java.util.Objects.requireNonNull;

import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Laboratory;
import amd.api.internal.lab.Recipe;
import amd.api.internal.lab.Study;
import amd.report.EvaluationPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description = "Scores the folder in --models on all rows, or trains and tests on splits.")
final class EvaluateCommand implements Callable<Integer> {
  private final Environment environment;

  @Mixin private RecipeOptions options;

  @Mixin private SetupOptions setup;

  @Mixin private ProtocolOptions protocol;

  @Option(
      names = "--grouped",
      description = "Keep rows with the same features on one side of a split, as train does.")
  private boolean grouped;

  @Option(
      names = "--padding",
      paramLabel = "N",
      description = "Also add N harmless-looking features to each caught app, and scan it again.")
  private int padding;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description =
          "Also write an HTML page with curves. Its learning curve takes three more, smaller trainings.")
  private @Nullable Path report;

  @Option(
      names = "--splits",
      paramLabel = "DIR",
      description = "Also write each run's rows here, as tables.")
  private @Nullable Path splits;

  EvaluateCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    if (setup.models().isPresent() && (options.shapeTraining() || grouped || splits != null)) {
      throw new IllegalArgumentException(
          "--models trains nothing, so it goes only with --data, --categories, --benign, --roles, --dedup, --padding, --report and --format");
    }
    Study study =
        new Study(
            protocol.toProtocol(setup.models()),
            Optional.ofNullable(splits),
            padding,
            report != null);
    if (report != null) {
      requireWritable(report);
    }
    setup.plugins().setUp(environment);
    Recipe recipe = options.toRecipe(grouped ? Recipe.EqualRows.GROUP : Recipe.EqualRows.SCATTER);
    Evaluation evaluation =
        environment.service(Laboratory.class).evaluate(recipe, study, environment.progress()::show);
    environment.out().println(options.format.of(evaluation));
    if (report != null) {
      Files.writeString(report, EvaluationPage.of(evaluation));
    }
    return AmdTool.CLEAN;
  }

  /** Before the training, not after it. The ending keeps a slip from replacing a table. */
  private static void requireWritable(Path page) throws IOException {
    if (!page.toString().matches("(?is).*\\.html?")) {
      throw new IOException("--report needs a file that ends in .html");
    }
    Path folder = requireNonNull(page.toAbsolutePath().getParent());
    if (Files.isDirectory(page)
        || !Files.isDirectory(folder)
        || !Files.isWritable(Files.exists(page) ? page : folder)) {
      throw new IOException("cannot write the report to " + page);
    }
  }
}
