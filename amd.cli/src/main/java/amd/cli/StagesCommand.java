package amd.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "stages", description = "Lists every stage, and which one serves each role.")
final class StagesCommand implements Callable<Integer> {
  private final Environment environment;

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default) or json.")
  private SummaryFormat format = SummaryFormat.TABLE;

  @Mixin private SetupOptions setup;

  StagesCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    environment.out().println(format.of(setup.detector(environment).stages()));
    return AmdTool.CLEAN;
  }
}
