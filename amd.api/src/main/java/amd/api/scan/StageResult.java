package amd.api.scan;

import amd.api.stage.Detail;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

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
    return Detail.all(Detail.Finding.class, details).toList();
  }

  /** The Android permissions of the app that the model's training data lacked. */
  public List<String> unfamiliar() {
    return Detail.all(Detail.Unfamiliar.class, details)
        .findFirst()
        .map(Detail.Unfamiliar::permissions)
        .orElse(List.of());
  }

  /** This result with one more detail. */
  public StageResult with(Detail detail) {
    return new StageResult(
        stage,
        outcome,
        score,
        reason,
        Stream.concat(details.stream(), Stream.of(detail)).toList(),
        micros);
  }

  /** How the stage judged a trace over time, if it says. */
  public Optional<Detail.Timeline> timeline() {
    return Detail.all(Detail.Timeline.class, details).findFirst();
  }

  /** How a stage's turn ended. */
  public enum Outcome {
    SCORED,
    ABSTAINED,
    SKIPPED,
    FAILED
  }
}
