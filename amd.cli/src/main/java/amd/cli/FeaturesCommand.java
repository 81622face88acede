package amd.cli;

import amd.api.internal.FactsWriter;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Problem;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "features",
    description = "Prints each app's facts as a line of JSON, which scan and train read back.")
final class FeaturesCommand implements Callable<Integer> {
  private final Environment environment;

  @Mixin private BatchOptions options;
  @Mixin private PluginOptions plugins;

  private int status = AmdTool.CLEAN;

  private record Facts(String name, String json, List<Problem> problems) {}

  FeaturesCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    plugins.setUp(environment);
    Inspector inspector = environment.service(Inspector.class);
    FactsWriter writer = environment.service(FactsWriter.class);
    Function<Input, Facts> extract =
        input -> {
          try (Inspection sample = inspector.open(input)) {
            return new Facts(sample.name(), writer.toJson(sample), sample.problems());
          }
        };
    Batch<Facts> batch =
        new Batch<>(
            environment, input -> input.kind() != Input.Kind.RECORDING, extract, this::print);
    batch.run(options);
    batch.requireInputs();
    return status;
  }

  private void print(Facts facts) {
    environment.out().println(facts.json());
    // The line usually goes to a file, where no one would see its problems.
    for (Problem problem : facts.problems()) {
      status = environment.fail(facts.name() + ": " + problem.message());
    }
  }
}
