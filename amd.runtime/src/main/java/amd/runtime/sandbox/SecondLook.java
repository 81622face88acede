package amd.runtime.sandbox;

import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.sample.Recordings;
import amd.api.scan.Report;
import amd.api.scan.Sandbox;
import amd.api.scan.ScanRequest;
import amd.api.scan.Verdict;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One app's trip through a sandbox. If that fails, the first verdict stands and the report says
 * why.
 */
public final class SecondLook {
  private final Sandbox sandbox;
  private final Function<ScanRequest, Report> scanner;
  private final List<String> recordings = new ArrayList<>();
  private final List<String> cautions = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  private SecondLook(Sandbox sandbox, Function<ScanRequest, Report> scanner) {
    this.sandbox = sandbox;
    this.scanner = scanner;
  }

  /** Scans, and if the verdict on an app's file is review, runs the app and scans again. */
  public static Report scan(
      ScanRequest request, Sandbox sandbox, Function<ScanRequest, Report> scanner) {
    Report first = scanner.apply(request);
    return first.verdict() == Verdict.REVIEW && request.input().file().isPresent()
        ? new SecondLook(sandbox, scanner).rescan(request, first)
        : first;
  }

  private Report rescan(ScanRequest request, Report first) {
    Report report = first;
    ExitGuard guard = new ExitGuard();
    try (guard;
        Scratch scratch = new Scratch()) {
      record(request.input().file().orElseThrow(), scratch.path());
      List<Path> files = scratch.files();
      if (!files.isEmpty()) {
        // It is another run than any that was supplied, so it is scored apart and cannot excuse it.
        Input recorded = request.input().with(Recordings.class, new Recordings(files));
        Report second = scanner.apply(request.with(recorded));
        boolean trusted =
            problems.isEmpty() && second.problems().isEmpty() && first.recordings().isEmpty();
        report =
            trusted || second.score().orElse(0) >= first.score().orElseThrow() ? second : first;
        cautions.addAll(second.cautions());
        // The folder is gone by the time that anyone reads the report.
        UnaryOperator<String> shorten = text -> text.replace(scratch.path() + File.separator, "");
        second.recordings().stream().map(shorten).forEach(recordings::add);
        second
            .problems()
            .forEach(
                problem ->
                    problems.add(new Problem(problem.code(), shorten.apply(problem.message()))));
      } else if (problems.isEmpty()) {
        fail("the sandbox wrote no recording");
      }
    } catch (IOException | UncheckedIOException e) {
      fail("the sandbox's folder cannot be used: " + e);
    }
    return new Report(
        report.file(),
        report.input(),
        report.sha256(),
        report.packageName(),
        report.verdict(),
        report.fused(),
        report.pipeline(),
        report.stages(),
        both(first.recordings(), recordings),
        true,
        both(first.cautions(), cautions),
        report.tampering(),
        both(first.problems(), problems),
        report.parts(),
        report.override(),
        report.explanation(),
        report.arm(),
        report.reference());
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }

  private void record(Path app, Path folder) {
    try {
      sandbox.record(app.toAbsolutePath(), folder);
    } catch (IOException e) {
      fail(Problem.of(e).message());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      fail("the scan was interrupted");
    } catch (RuntimeException | LinkageError e) {
      fail(e.toString());
    }
  }

  private void fail(String cause) {
    problems.add(new Problem(Problem.SANDBOX_FAILED, cause));
  }
}
