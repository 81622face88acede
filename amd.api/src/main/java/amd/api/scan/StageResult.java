package amd.api.scan;

import amd.api.stage.Detail;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What one stage did in a scan.
 *
 * @param score present if the outcome is {@code SCORED}
 * @param reason present otherwise
 * @param micros the time of the call, with the extraction that it was first to ask for
 */
public record StageResult(
    StageInfo stage,
    Outcome outcome,
    OptionalDouble score,
    Optional<String> reason,
    List<Detail> details,
    long micros) {
  public StageResult {
    details = List.copyOf(details);
  }

  /** What the stage found. */
  public List<Detail.Finding> findings() {
    List<Detail.Finding> findings = new ArrayList<>();
    for (Detail detail : details) {
      if (detail instanceof Detail.Finding finding) {
        findings.add(finding);
      }
    }
    return findings;
  }

  /** The Android permissions of the app that the model's training data lacked. */
  public List<String> unfamiliar() {
    return Detail.first(Detail.Unfamiliar.class, details)
        .map(Detail.Unfamiliar::permissions)
        .orElse(List.of());
  }

  /** The family or category that the stage names, if it does. */
  public Optional<Detail.Family> family() {
    return Detail.first(Detail.Family.class, details);
  }

  /** This result with one more detail. */
  public StageResult with(Detail detail) {
    List<Detail> more = new ArrayList<>(details);
    more.add(detail);
    return new StageResult(stage, outcome, score, reason, more, micros);
  }

  /** How the stage judged a trace over time, if it says. */
  public Optional<Detail.Timeline> timeline() {
    return Detail.first(Detail.Timeline.class, details);
  }

  /** How a stage's turn ended. */
  public enum Outcome {
    SCORED,
    ABSTAINED,
    SKIPPED,
    FAILED
  }
}
