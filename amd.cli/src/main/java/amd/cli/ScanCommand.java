package amd.cli;

import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.Verdict;
import amd.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scan",
    description = "Judges apps and facts files.",
    exitCodeListHeading = "Exit status:%n",
    exitCodeList = {
      "0:no detection, and everything was judged",
      "1:a verdict is review or block",
      "2:a verdict is unknown, nothing was scanned, or the call failed"
    })
final class ScanCommand implements Callable<Integer> {
  private final Environment environment;

  @Mixin private BatchOptions options;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), json or jsonl.")
  private ReportFormat format = ReportFormat.TABLE;

  @Option(
      names = "--models",
      paramLabel = "DIR",
      description = "A models folder that serves in place of the default models.")
  private @Nullable Path models;

  @Option(names = "--full", description = "Run every stage, even if the screen clears the app.")
  private boolean full;

  ScanCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    ReportFormat.Printer printer = format.open(environment.out());
    Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);
    Detector detector = environment.detector(models);
    Batch<Report> batch =
        new Batch<>(
            environment,
            input -> detector.scan(new ScanRequest(input, full)),
            report -> {
              verdicts.add(report.verdict());
              printer.print(report);
            });
    try {
      batch.run(options);
    } finally {
      printer.finish(batch.skipped());
    }
    batch.requireInputs();
    if (verdicts.stream().anyMatch(Verdict::isDetection)) {
      return AmdTool.DETECTION;
    }
    return verdicts.contains(Verdict.UNKNOWN) ? AmdTool.TROUBLE : AmdTool.CLEAN;
  }
}
