package amd.api.scan;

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
    StageInfo stage, Outcome outcome, OptionalDouble score, Optional<String> reason, long micros) {

  /** How a stage's turn ended. */
  public enum Outcome {
    SCORED,
    ABSTAINED,
    SKIPPED,
    FAILED
  }
}
