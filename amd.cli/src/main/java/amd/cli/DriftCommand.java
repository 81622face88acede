package amd.cli;

import amd.api.sample.Input;
import amd.api.sample.Recordings;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "drift",
    description =
        "Scans apps or facts, and says how far they are from what the models were trained on.")
final class DriftCommand implements Callable<Integer> {
  private final Environment environment;

  @Mixin private BatchOptions options;

  @Mixin private SetupOptions setup;

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default) or json.")
  private SummaryFormat format = SummaryFormat.TABLE;

  private int status = AmdTool.CLEAN;

  DriftCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    Detector detector = setup.detector(environment);
    Batch<Report> batch =
        new Batch<>(
            environment,
            input -> input.kind() != Input.Kind.RECORDING,
            input ->
                detector.scan(
                    new ScanRequest(
                        input.with(Recordings.class, new Recordings(List.of())), false)),
            report ->
                report
                    .problems()
                    .forEach(
                        problem ->
                            status = environment.fail(report.file() + ": " + problem.message())));
    batch.run(options);
    batch.requireInputs();
    environment.out().println(format.of(detector.drift()));
    return status;
  }
}
