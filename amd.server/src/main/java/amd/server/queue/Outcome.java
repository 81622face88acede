package amd.server.queue;

import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.Verdict;
import amd.server.upload.Job;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * How a job ended.
 *
 * @param cached whether the report is that of an earlier scan of the same files
 * @param released completes when nothing reads the files any more, which is after any scan in
 *     shadow
 */
public record Outcome(Report report, boolean cached, CompletionStage<?> released) {
  /** The end of a job that no pipeline judged. */
  static Outcome unjudged(Job job, String code, String cause) {
    Report report =
        new Report(
            job.file().name(),
            job.order().input(),
            job.app(),
            Optional.empty(),
            Verdict.UNKNOWN,
            Optional.empty(),
            "none",
            List.of(),
            job.parts().stream().skip(1).map(Job.Part::name).toList(),
            false,
            List.of(),
            List.of(),
            List.of(new Problem(code, cause)));
    return atOnce(report.stamped(Optional.empty(), job.order().reference()), false);
  }

  static Outcome atOnce(Report report, boolean cached) {
    return new Outcome(report, cached, CompletableFuture.completedStage(true));
  }
}
