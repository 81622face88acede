package amd.cli;

import amd.api.rollout.Conformance;
import amd.api.rollout.Deployer;
import amd.api.rollout.Traffic;
import amd.report.StageList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description =
        "Holds a bundle or a models folder against the rules for stages. Without one, checks those that serve.")
final class CheckCommand implements Callable<Integer> {
  private final Environment environment;

  private final StagesCommand stages;

  @Mixin private SetupOptions setup;

  @Parameters(
      arity = "0..1",
      paramLabel = "CANDIDATE",
      description = "A bundle, or a folder of bundles or models.")
  private @Nullable Path candidate;

  CheckCommand(Environment environment, StagesCommand stages) {
    this.stages = stages;
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    if (stages.wantsServerOrJson()) {
      throw new IllegalArgumentException(
          "check runs here and prints a table, so it takes no --server and no --format");
    }
    setup.plugins().setUp(environment);
    Deployer deployer = environment.service(Deployer.class);
    if (setup.models().isPresent()) {
      deployer.deploy(setup.models().get(), Traffic.all());
    }
    List<Conformance> results = deployer.check(Optional.ofNullable(candidate));
    environment.out().println(StageList.conformance(results));
    return results.stream().allMatch(result -> result.violation().isEmpty())
        ? AmdTool.CLEAN
        : AmdTool.TROUBLE;
  }
}
