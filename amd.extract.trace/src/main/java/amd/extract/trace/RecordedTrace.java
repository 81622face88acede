package amd.extract.trace;

import amd.api.internal.SystemCalls;
import amd.api.sample.Problem;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.extract.trace.timeline.Merge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The trace of some files. One that cannot be read becomes a problem, and the others still count.
 */
record RecordedTrace(List<Path> files, SystemCalls calls, Consumer<Problem> problems)
    implements Trace {
  @Override
  public void forEachStep(Consumer<Step> steps) {
    List<Map.Entry<Path, Opened>> recordings = new ArrayList<>();
    try {
      files.stream()
          .sorted()
          .forEachOrdered(
              file -> attempt(file, () -> recordings.add(Map.entry(file, Opened.of(file)))));
      recordings.sort(Comparator.comparing(recording -> recording.getValue().format()));
      Merge merge = new Merge(steps);
      for (Map.Entry<Path, Opened> recording : recordings) {
        Path file = recording.getKey();
        attempt(
            file,
            () -> merge.add(recording.getValue().cursor(calls), failure -> report(file, failure)));
      }
      merge.run();
    } finally {
      recordings.forEach(recording -> attempt(recording.getKey(), recording.getValue()::close));
    }
  }

  private interface Reading {
    void run() throws IOException;
  }

  private void attempt(Path file, Reading reading) {
    try {
      reading.run();
    } catch (IOException e) {
      report(file, e);
    }
  }

  private void report(Path file, IOException failure) {
    problems.accept(problem(file, failure));
  }

  static Problem problem(Path file, IOException failure) {
    Problem cause = Problem.of(failure);
    return new Problem(cause.code(), "the recording " + file + ": " + cause.message());
  }
}
