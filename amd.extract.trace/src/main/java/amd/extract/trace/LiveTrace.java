package amd.extract.trace;

import amd.api.internal.SystemCalls;
import amd.api.sample.Feed;
import amd.api.sample.Problem;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.extract.trace.timeline.Merge;
import java.io.IOException;
import java.util.function.Consumer;

/** The trace of a feed. Only its first reader gets any steps. */
final class LiveTrace implements Trace {
  private final Feed feed;
  private final SystemCalls calls;
  private final Consumer<IOException> failures;
  private boolean read;

  LiveTrace(Feed feed, SystemCalls calls, Consumer<Problem> problems) {
    this.feed = feed;
    this.calls = calls;
    failures = failure -> problems.accept(Problem.of(failure));
  }

  @Override
  public void forEachStep(Consumer<Step> steps) {
    if (read) {
      return;
    }
    read = true;
    Merge merge = new Merge(steps);
    try (LiveInput in = new LiveInput(feed, merge::flush, merge::isOver)) {
      merge.add(Opened.of(in).cursor(calls), failures);
      merge.run();
    } catch (IOException e) {
      failures.accept(e);
    }
  }
}
