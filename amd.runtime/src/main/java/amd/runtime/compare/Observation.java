package amd.runtime.compare;

import amd.api.scan.Report;
import amd.api.scan.StageResult;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One arm's scan of one input. */
public record Observation(boolean candidate, Report report, long micros) {
  /** Times a scan. */
  public static Observation of(boolean candidate, Supplier<Report> scan) {
    long start = System.nanoTime();
    Report report = scan.get();
    return new Observation(
        candidate, report, TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - start));
  }

  boolean has(String problem) {
    return report.problems().stream().anyMatch(each -> each.code().equals(problem));
  }

  /** How many of the roles in another report abstained in this one. */
  long abstentionsAmong(Report other) {
    return report.stages().stream()
        .filter(result -> result.outcome() == StageResult.Outcome.ABSTAINED)
        .filter(
            result ->
                other.stages().stream()
                    .anyMatch(each -> each.stage().role().equals(result.stage().role())))
        .count();
  }
}
