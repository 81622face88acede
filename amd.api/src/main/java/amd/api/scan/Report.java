package amd.api.scan;

import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.stage.Detail;
import amd.api.stage.Fused;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;

/**
 * The result of one scan.
 *
 * @param fused the score, unless no stage gave one or fusion failed
 * @param pipeline the same for all scans by the same stages, models and fusion
 * @param stages one for each role, with the screen and the static role first
 * @param recordings the names of those that were supplied, or that the sandbox wrote
 * @param sandboxed whether the app was run in the sandbox
 * @param cautions reasons to keep an eye on the app; with one, only a list gives {@code allow}
 * @param parts the reports of the apps and the code inside it. The worst verdict and the highest
 *     score of all are this one's, and so are their problems and signs of tampering
 * @param override the policy's entry that decided in place of the score
 * @param explanation if the request asked for one, and there is a score
 * @param arm which one decided, while a trial runs: {@code stable}, or the candidate's id
 * @param reference that of the request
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
    List<Problem> problems,
    List<Report> parts,
    Optional<Listing> override,
    Optional<Explanation> explanation,
    Optional<String> arm,
    Optional<String> reference) {

  public Report {
    stages = List.copyOf(stages);
    recordings = List.copyOf(recordings);
    cautions = List.copyOf(cautions);
    tampering = List.copyOf(tampering);
    problems = List.copyOf(problems);
    parts = List.copyOf(parts);
  }

  /** A report from outside any trial, with no part, override, explanation or reference. */
  public Report(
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
    this(
        file,
        input,
        sha256,
        packageName,
        verdict,
        fused,
        pipeline,
        stages,
        recordings,
        sandboxed,
        cautions,
        tampering,
        problems,
        List.of(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  /** This report with an arm and a reference. */
  public Report stamped(Optional<String> byArm, Optional<String> forReference) {
    return new Report(
        file,
        input,
        sha256,
        packageName,
        verdict,
        fused,
        pipeline,
        stages,
        recordings,
        sandboxed,
        cautions,
        tampering,
        problems,
        parts,
        override,
        explanation,
        byArm,
        forReference);
  }

  /**
   * This report with each text that may name a file changed, for a scan of the caller's own copies.
   */
  public Report reworded(UnaryOperator<String> change) {
    return new Report(
        change.apply(file),
        input,
        sha256,
        packageName,
        verdict,
        fused,
        pipeline,
        stages,
        recordings.stream().map(change).toList(),
        sandboxed,
        cautions.stream().map(change).toList(),
        tampering,
        problems.stream()
            .map(each -> new Problem(each.code(), change.apply(each.message())))
            .toList(),
        parts,
        override,
        explanation,
        arm,
        reference);
  }

  /** The likeliest family or category that any stage names, unless the app is allowed. */
  public Optional<Detail.Family> family() {
    Optional<Detail.Family> likeliest = Optional.empty();
    for (StageResult result : verdict == Verdict.ALLOW ? List.<StageResult>of() : stages) {
      Optional<Detail.Family> named = result.family();
      if (named.isPresent()
          && (likeliest.isEmpty() || named.get().probability() > likeliest.get().probability())) {
        likeliest = named;
      }
    }
    return likeliest;
  }

  /** The probability of malware, if there is one. */
  public OptionalDouble score() {
    return fused.isPresent() ? OptionalDouble.of(fused.get().score()) : OptionalDouble.empty();
  }
}
