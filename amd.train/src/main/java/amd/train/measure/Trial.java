package amd.train.measure;

import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Evaluation.Figures;
import amd.api.sample.Input;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import amd.api.scan.StageResult;
import amd.api.scan.Verdict;
import amd.api.stage.Detail;
import amd.api.stage.Stage;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.LongToIntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one detector made of some test rows.
 *
 * @param roles those that the data has input for
 * @param malwareShare what the scores assume
 */
public record Trial(
    String title,
    List<String> roles,
    List<Result> results,
    OptionalDouble malwareShare,
    Optional<Evaluation.Padding> padding) {

  /**
   * One row's scans.
   *
   * @param scores by role from a full scan, the pipeline's, and the pipeline's {@link #without}
   *     each role
   */
  record Result(
      Member row,
      Map<String, Double> scores,
      Map<String, String> families,
      double fullScore,
      boolean cleared,
      boolean alarm) {
    double score(String key) {
      return scores.getOrDefault(key, Double.NaN);
    }

    boolean lostAt(double threshold) {
      return fullScore >= threshold && !(score(Figures.PIPELINE) >= threshold);
    }

    /**
     * An app without a recording is no error of the dynamic stage, nor a lone recording of the
     * others.
     */
    boolean hasInputFor(String key) {
      return switch (key) {
        case Stage.DYNAMIC -> row.hasTrace() || !row.input().problems().isEmpty();
        case Stage.SCREEN, Stage.STATIC, Stage.TREES -> row.input().kind() != Input.Kind.RECORDING;
        default -> true;
      };
    }
  }

  private static final Set<String> BUILT_IN =
      Set.of(Stage.SCREEN, Stage.STATIC, Stage.TREES, Stage.DYNAMIC);

  /** Scans rows in full, as usual, and without each role. */
  public static Trial run(String title, Detector detector, Corpus corpus, List<Member> rows) {
    Set<String> idle = new HashSet<>(Set.of(StageInfo.FUSION));
    if (corpus.members().stream().noneMatch(Member::hasTrace)) {
      idle.add(Stage.DYNAMIC);
    }
    if (corpus.features().isEmpty() && corpus.hasMoreThanFeatures()) {
      idle.addAll(List.of(Stage.SCREEN, Stage.STATIC, Stage.TREES));
    }
    List<StageInfo> stages =
        detector.stages().stream()
            .filter(stage -> stage.serving() && !idle.contains(stage.role()))
            .toList();
    List<String> roles = stages.stream().map(StageInfo::role).toList();
    Map<String, Detector> ablated =
        roles.size() < 2
            ? Map.of()
            : roles.stream().collect(Collectors.toMap(Trial::without, detector::without));
    List<Result> results = rows.parallelStream().map(row -> scan(detector, ablated, row)).toList();
    // A plugin that reads another kind of input has no figures.
    List<String> heard =
        roles.stream()
            .filter(
                role ->
                    BUILT_IN.contains(role)
                        || results.stream().anyMatch(result -> result.scores().containsKey(role)))
            .toList();
    OptionalDouble share =
        stages.stream()
            .filter(stage -> heard.contains(stage.role()) && !stage.role().equals(Stage.SCREEN))
            .flatMapToDouble(stage -> stage.model().malwareShare().stream())
            .findFirst();
    return new Trial(title, heard, results, share, Optional.empty());
  }

  /** This trial with the result of a test of padding. */
  public Trial with(Evaluation.Padding tested) {
    return new Trial(title, roles, results, malwareShare, Optional.of(tested));
  }

  /** The key of the pipeline's score when no stage serves a role. */
  static String without(String role) {
    return "without " + role;
  }

  private static Result scan(Detector detector, Map<String, Detector> ablated, Member row) {
    Report full = detector.scan(new ScanRequest(row.input(), true));
    ScanRequest request = new ScanRequest(row.input(), false);
    Report ordinary = detector.scan(request);
    Map<String, Double> scores = new HashMap<>();
    Map<String, String> families = new HashMap<>();
    for (StageResult result : full.stages()) {
      result.score().ifPresent(score -> scores.put(result.stage().role(), score));
      result.family().ifPresent(family -> families.put(result.stage().role(), family.name()));
    }
    ordinary.score().ifPresent(score -> scores.put(Figures.PIPELINE, score));
    ablated.forEach(
        (key, rest) -> rest.scan(request).score().ifPresent(score -> scores.put(key, score)));
    boolean cleared =
        ordinary.stages().stream()
            .anyMatch(result -> result.outcome() == StageResult.Outcome.SKIPPED);
    boolean alarm =
        full.stages().stream()
            .anyMatch(result -> result.timeline().flatMap(Detail.Timeline::alarm).isPresent());
    return new Result(
        row,
        Map.copyOf(scores),
        Map.copyOf(families),
        full.score().orElse(Double.NaN),
        cleared,
        alarm);
  }

  /** The same scans, of one source's rows alone. */
  Trial ofSource(int source) {
    return new Trial(
        title,
        roles,
        results.stream().filter(result -> result.row().source() == source).toList(),
        malwareShare,
        padding);
  }

  /** The rows by one of their scores. Takes the place of the weight of each fingerprint. */
  Ranking ranking(String key, LongToIntFunction position) {
    return new Ranking(
        results.stream()
            .filter(result -> result.hasInputFor(key))
            .map(
                result ->
                    new Ranking.Entry(
                        position.applyAsInt(result.row().fingerprint()),
                        result.row().malware(),
                        result.score(key)))
            .toList(),
        malwareShare);
  }

  /** The AUC of each role, and then of the pipeline. */
  public Map<String, Double> aucs() {
    Map<String, Double> aucs = new LinkedHashMap<>();
    keys().forEach(key -> aucs.put(key, ranking(key, fingerprint -> 0).sweep(position -> 1).auc()));
    return aucs;
  }

  /** The roles, and then the pipeline. Models that only tell families apart have neither. */
  List<String> keys() {
    return results.stream().allMatch(result -> result.scores().isEmpty()) && !namers().isEmpty()
        ? List.of()
        : Stream.concat(roles.stream(), Stream.of(Figures.PIPELINE)).toList();
  }

  /** The roles that named a family, where the data names any. */
  Set<String> namers() {
    return results.stream()
        .filter(result -> result.row().family().isPresent())
        .flatMap(result -> result.families().keySet().stream())
        .collect(Collectors.toSet());
  }

  double familyAccuracy(String role) {
    return share(
        row -> !row.malware() || row.family().isPresent(),
        result ->
            result
                .row()
                .family()
                .map(family -> family.equalsIgnoreCase(result.families().get(role)))
                .orElse(result.score(role) < Verdict.MONITOR_SCORE));
  }

  /** The share of some rows for which something holds. */
  double share(Predicate<Member> among, Predicate<Result> holds) {
    List<Result> rows = results.stream().filter(result -> among.test(result.row())).toList();
    return (double) rows.stream().filter(holds).count() / rows.size();
  }
}
