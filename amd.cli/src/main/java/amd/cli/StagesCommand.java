package amd.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "stages", description = "Lists every stage, and which one serves each role.")
final class StagesCommand implements Callable<Integer> {
  private final Environment environment;

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default) or json.")
  private SummaryFormat format = SummaryFormat.TABLE;

  @Option(names = "--models", paramLabel = "DIR", description = "A models folder to load first.")
  private @Nullable Path models;

  StagesCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    environment.out().println(format.of(environment.detector(models).stages()));
    return AmdTool.CLEAN;
  }
}
