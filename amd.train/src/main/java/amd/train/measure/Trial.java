package amd.train.measure;

import amd.api.sample.Input;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import amd.api.scan.StageResult;
import amd.api.scan.Verdict;
import amd.api.stage.Detail;
import amd.api.stage.Stage;
import amd.api.train.Evaluation;
import amd.api.train.Evaluation.Figures;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Scans rows twice, with and without the early exit, and works out the figures. */
public final class Trial {
  private Trial() {}

  private record Result(
      Member row, Map<String, Double> scores, double fullScore, boolean cleared, boolean alarm) {
    double score(String role) {
      return scores.getOrDefault(role, Double.NaN);
    }

    boolean lostAt(double threshold) {
      return fullScore >= threshold && !(score(Figures.PIPELINE) >= threshold);
    }
  }

  /** Tests a detector on some of a corpus's rows. */
  public static Evaluation run(Detector detector, Corpus corpus, List<Member> rows) {
    Set<String> idle = new HashSet<>(Set.of(StageInfo.FUSION));
    if (corpus.members().stream().noneMatch(Member::hasTrace)) {
      idle.add(Stage.DYNAMIC);
    } else if (corpus.recorded() && corpus.features().isEmpty()) {
      idle.addAll(List.of(Stage.SCREEN, Stage.STATIC));
    }
    List<StageInfo> stages =
        detector.stages().stream()
            .filter(stage -> stage.serving() && !idle.contains(stage.role()))
            .toList();
    List<String> roles =
        Stream.concat(stages.stream().map(StageInfo::role), Stream.of(Figures.PIPELINE)).toList();
    List<Result> results = rows.parallelStream().map(row -> scan(detector, row)).toList();

    Map<String, Figures> sources = new LinkedHashMap<>();
    for (String name : corpus.sourceNames()) {
      int source = sources.size();
      sources.put(
          name,
          figures(
              results.stream().filter(result -> result.row().source() == source).toList(), roles));
    }
    OptionalDouble share =
        stages.stream()
            .filter(
                stage -> stage.role().equals(Stage.STATIC) || stage.role().equals(Stage.DYNAMIC))
            .flatMapToDouble(stage -> stage.model().malwareShare().stream())
            .findFirst();
    return new Evaluation(
        corpus.members().size(), figures(results, roles), sources, share, corpus.notes());
  }

  private static Result scan(Detector detector, Member row) {
    Report full = detector.scan(new ScanRequest(row.input(), true));
    Report ordinary = detector.scan(new ScanRequest(row.input(), false));
    Map<String, Double> scores = new HashMap<>();
    full.stages()
        .forEach(
            result -> result.score().ifPresent(score -> scores.put(result.stage().role(), score)));
    ordinary.score().ifPresent(score -> scores.put(Figures.PIPELINE, score));
    boolean cleared =
        ordinary.stages().stream()
            .anyMatch(result -> result.outcome() == StageResult.Outcome.SKIPPED);
    boolean alarm =
        full.stages().stream()
            .anyMatch(result -> result.timeline().flatMap(Detail.Timeline::alarm).isPresent());
    return new Result(row, scores, full.score().orElse(Double.NaN), cleared, alarm);
  }

  private static Figures figures(List<Result> results, List<String> roles) {
    List<Result> malware = results.stream().filter(result -> result.row().malware()).toList();
    List<Result> benign = results.stream().filter(result -> !result.row().malware()).toList();
    Map<String, Evaluation.Metrics> metrics = new LinkedHashMap<>();
    roles.forEach(
        role -> metrics.put(role, Scores.metrics(scores(malware, role), scores(benign, role))));
    return new Figures(
        results.size(),
        metrics,
        share(benign, Result::cleared),
        share(
            malware,
            result -> result.lostAt(Verdict.MONITOR_SCORE) || result.lostAt(Verdict.REVIEW_SCORE)),
        alarms(benign),
        alarms(malware));
  }

  private static double alarms(List<Result> results) {
    return share(
        results.stream().filter(result -> result.row().hasTrace()).toList(), Result::alarm);
  }

  private static double[] scores(List<Result> results, String role) {
    return results.stream()
        .filter(result -> hasInputFor(result.row(), role))
        .mapToDouble(result -> result.score(role))
        .toArray();
  }

  /**
   * An app without a recording is no error of the dynamic stage, nor a lone recording of the
   * others.
   */
  private static boolean hasInputFor(Member row, String role) {
    return switch (role) {
      case Stage.DYNAMIC -> row.hasTrace() || !row.input().problems().isEmpty();
      case Stage.SCREEN, Stage.STATIC -> row.input().kind() != Input.Kind.RECORDING;
      default -> true;
    };
  }

  private static double share(List<Result> results, Predicate<Result> counts) {
    return (double) results.stream().filter(counts).count() / results.size();
  }
}
