package amd.cli;

import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspector;
import amd.api.sample.Problem;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.Verdict;
import amd.report.Producer;
import amd.report.Quarantine;
import amd.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "scan",
    description = "Judges apps, facts files and recordings.",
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
      description = "table (the default), json, jsonl, csv, sarif, ecs or cef.")
  private ReportFormat format = ReportFormat.TABLE;

  @Mixin private SetupOptions setup;

  @Option(names = "--full", description = "Run every stage, even if the screen clears the app.")
  private boolean full;

  @Option(names = "--explain", description = "Say what makes up each score.")
  private boolean explain;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "A file of thresholds, and of apps to allow or deny.")
  private @Nullable Path policy;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "A recording of the one app that is given. Repeat it for more of the same run.")
  private List<Path> traces = new ArrayList<>();

  @Option(
      names = "--quarantine",
      paramLabel = "DIR",
      description =
          "Move each app whose verdict is block to this folder. amd quarantine puts it back.")
  private @Nullable Path quarantineFolder;

  private int skipped;

  ScanCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    ReportFormat.Printer<Report> printer =
        format.open(environment.out(), new Producer(environment.version(), InstantSource.system()));
    try {
      return scan(printer);
    } finally {
      // Whatever went wrong, what was printed is a whole document.
      printer.finish(skipped);
    }
  }

  private int scan(ReportFormat.Printer<Report> printer) throws IOException {
    Detector detector =
        policy == null
            ? setup.detector(environment)
            : setup.detector(environment).withPolicy(policy);
    if (!traces.isEmpty()) {
      requireOneApp();
    }
    Optional<Quarantine> quarantine =
        quarantineFolder == null ? Optional.empty() : Optional.of(new Quarantine(quarantineFolder));
    Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);

    Batch<Report> batch =
        new Batch<>(
            environment,
            input -> true,
            input ->
                detector.scan(
                    new ScanRequest(input.withRecordings(traces), full).explained(explain)),
            report -> {
              verdicts.add(report.verdict());
              printer.print(report);
              quarantine
                  .filter(on -> Quarantine.isDue(report))
                  .ifPresent(folder -> isolate(report, folder));
            });
    batch.run(options);
    skipped = batch.skipped();
    batch.requireInputs();
    if (verdicts.stream().anyMatch(Verdict::isDetection)) {
      return AmdTool.DETECTION;
    }
    return verdicts.contains(Verdict.UNKNOWN) ? AmdTool.TROUBLE : AmdTool.CLEAN;
  }

  /** An app's report has its path. One that stays where it is must not stop the others. */
  private void isolate(Report report, Quarantine quarantine) {
    try {
      quarantine.take(Path.of(report.file()), report);
    } catch (IOException | InvalidPathException e) {
      environment.fail(
          "cannot put "
              + report.file()
              + " in quarantine: "
              + (e instanceof IOException failure
                  ? Problem.of(failure).message()
                  : e.getMessage()));
    }
  }

  private void requireOneApp() throws IOException {
    Path path = options.paths.get(0);
    try (Stream<Input> inputs =
        environment.service(Inspector.class).read(Found.alone(path)).orElseGet(Stream::empty)) {
      if (options.paths.size() > 1 || Files.isDirectory(path) || inputs.limit(2).count() > 1) {
        throw new IllegalArgumentException(
            "--trace belongs to one app; to scan several, put app.strace beside each app.apk in a folder");
      }
    }
  }
}
