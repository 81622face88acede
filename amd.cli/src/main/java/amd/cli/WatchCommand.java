package amd.cli;

import amd.api.sample.Feed;
import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.stage.Moment;
import amd.report.MomentJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "watch",
    description = "Follows a growing recording, and prints a line of JSON for each step.",
    exitCodeListHeading = "Exit status:%n",
    exitCodeList = {
      "0:the recording ended without an alarm",
      "1:the alarm was raised",
      "2:it could not be read or judged, or the call failed"
    })
final class WatchCommand implements Callable<Integer> {
  private final Environment environment;

  @Parameters(
      paramLabel = "FILE",
      description = "An strace log or a capture, or - for standard input.")
  private Path file = Path.of("-");

  @Mixin private SetupOptions setup;

  @Option(
      names = "--idle",
      paramLabel = "SECONDS",
      description = "End after this long without new data (default: wait until the app ends).")
  private @Nullable Integer idle;

  private boolean alarm;
  private boolean followed;

  WatchCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    if (idle != null && idle < 1) {
      throw new IllegalArgumentException("--idle must be at least 1");
    }
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": it is a folder, and watch follows one recording");
    }
    Detector detector = setup.detector(environment);
    Report report;
    if (file.toString().equals("-")) {
      report = watch(detector, "standard input", System.in, false);
    } else {
      try (InputStream in = new FollowedFile(file)) {
        report = watch(detector, file.toString(), in, Files.isRegularFile(file));
      }
    }
    int status = AmdTool.CLEAN;
    for (Problem problem : report.problems()) {
      status = environment.fail(report.file() + ": " + problem.message());
    }
    if (!followed && status == AmdTool.CLEAN) {
      status =
          environment.fail("the stage in the dynamic role cannot follow a recording step by step");
    }
    return alarm ? AmdTool.DETECTION : status;
  }

  private Report watch(Detector detector, String name, InputStream in, boolean growing) {
    Feed feed = new Feed(in, growing, Optional.ofNullable(idle).map(Duration::ofSeconds));
    return detector.watch(new ScanRequest(Input.feed(name, feed), true), this::print);
  }

  private void print(Moment moment) {
    followed = true;
    alarm |= moment.label() == Moment.Label.MALWARE;
    environment.out().println(MomentJson.of(moment, alarm));
    // This flushes too. A reader such as grep -m 1 may well have left.
    if (environment.out().checkError()) {
      throw new CancellationException("standard output is closed");
    }
  }
}
