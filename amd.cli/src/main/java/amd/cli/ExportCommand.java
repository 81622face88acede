package amd.cli;

import amd.api.internal.lab.Destination;
import amd.api.internal.lab.Exporter;
import amd.report.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Writes the models as a models folder in ONNX.")
final class ExportCommand implements Callable<Integer> {
  private final Environment environment;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The models folder to write.")
  private Path out = Path.of("");

  @Option(
      names = "--models",
      paramLabel = "DIR",
      description = "Export these in place of the default models.")
  private @Nullable Path models;

  @Option(
      names = "--precision",
      paramLabel = "P",
      description = "fp32 (the default), fp16, int8, or qnn for Hexagon.")
  private Exporter.Precision precision = Exporter.Precision.FP32;

  @Option(
      names = "--prune",
      paramLabel = "SHARE",
      description = "Set this share of each layer's weights, the smallest, to zero.")
  private double prune;

  @Option(names = "--force", description = "Replace the models that are already there.")
  private boolean force;

  ExportCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    for (Path file :
        environment
            .service(Exporter.class)
            .export(
                Optional.ofNullable(models),
                precision,
                prune,
                new Destination(out, force, Optional.empty()))) {
      environment.out().println(Terminal.plain(file + ", " + Files.size(file) + " bytes"));
    }
    return AmdTool.CLEAN;
  }
}
