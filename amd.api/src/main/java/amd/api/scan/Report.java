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
 * @param stages one for each role, with the screen and the static role first
 * @param recordings the names of those that were supplied, or that the sandbox wrote
 * @param sandboxed whether the app was run in the sandbox
 * @param cautions reasons to keep an eye on the app; a report with one is never {@code allow}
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
    List<String> recordings,
    boolean sandboxed,
    List<String> cautions,
    List<String> tampering,
    List<Problem> problems) {

  public Report {
    stages = List.copyOf(stages);
    recordings = List.copyOf(recordings);
    cautions = List.copyOf(cautions);
    tampering = List.copyOf(tampering);
    problems = List.copyOf(problems);
  }

  /** The probability of malware, if there is one. */
  public OptionalDouble score() {
    return fused.isPresent() ? OptionalDouble.of(fused.get().score()) : OptionalDouble.empty();
  }
}
