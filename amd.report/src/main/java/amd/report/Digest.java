package amd.report;

import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.Verdict;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * All that the formats for other systems need of a report, so that one can be stored and printed
 * later.
 *
 * @param id the server's name for the scan
 * @param time when the scan ended
 * @param reasons on one line, with no control codes
 * @param problem the first, if there is any
 * @param json the whole report
 */
public record Digest(
    Optional<String> id,
    Instant time,
    String file,
    Input.Kind input,
    Optional<String> sha256,
    Optional<String> packageName,
    Verdict verdict,
    OptionalDouble score,
    String pipeline,
    String reasons,
    Optional<Problem> problem,
    String json) {

  /** The digest of a report, whose JSON the caller may have added to. */
  public static Digest of(Optional<String> id, Instant time, Report report, String json) {
    return new Digest(
        id,
        time,
        report.file(),
        report.input(),
        report.sha256(),
        report.packageName(),
        report.verdict(),
        report.score(),
        report.pipeline(),
        Reasons.line(report),
        report.problems().stream().findFirst(),
        json);
  }

  /** The verdict, the score and the reasons, as a sentence. */
  String sentence() {
    return Reasons.sentence(verdict, score, reasons);
  }
}
