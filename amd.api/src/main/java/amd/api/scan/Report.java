package amd.api.scan;

import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.stage.Fused;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The result of one scan.
 *
 * @param fused the score, unless no stage gave one or fusion failed
 * @param pipeline the same for all scans by the same stages, models and fusion
 * @param stages one for each role, in the order in which they ran
 */
public record Report(
    String file,
    Input.Kind input,
    Optional<String> sha256,
    Optional<String> packageName,
    Verdict verdict,
    Optional<Fused> fused,
    String pipeline,
    List<StageResult> stages,
    List<String> tampering,
    List<Problem> problems) {

  public Report {
    stages = List.copyOf(stages);
    tampering = List.copyOf(tampering);
    problems = List.copyOf(problems);
  }

  /** The probability of malware, if there is one. */
  public OptionalDouble score() {
    return fused.isPresent() ? OptionalDouble.of(fused.get().score()) : OptionalDouble.empty();
  }
}
