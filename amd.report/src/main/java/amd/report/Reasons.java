package amd.report;

import amd.api.scan.Report;
import amd.api.scan.StageResult;
import amd.api.scan.Verdict;
import amd.api.stage.Detail;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a report says in words, for the formats that have no place for its structure. */
final class Reasons {
  private static final int MAX_FEATURES = 3;

  private Reasons() {}

  /**
   * The policy's entry, the family, findings, cautions, signs of tampering and problems, each on
   * one line.
   */
  static List<String> remarks(Report report) {
    List<String> lines = new ArrayList<>();
    report
        .override()
        .ifPresent(
            entry ->
                lines.add(
                    "policy: "
                        + Json.word(entry.action())
                        + " "
                        + Json.word(entry.key())
                        + " "
                        + entry.value()
                        + (entry.reason().isEmpty() ? "" : ": " + entry.reason())));
    report
        .family()
        .ifPresent(
            family ->
                lines.add(
                    "family: "
                        + family.name()
                        + ", with a probability of "
                        + score(OptionalDouble.of(family.probability()))));
    List<String> findings = findings(report);
    lines.addAll(findings);
    for (Report part : report.parts()) {
      String name = "part " + part.file();
      if (part.verdict() != Verdict.ALLOW) {
        lines.add(
            name
                + part.packageName().map(known -> " (" + known + ")").orElse("")
                + ": "
                + Json.word(part.verdict())
                + ", "
                + score(part.score()));
      }
      // Code shares its app's manifest, and so whatever was found in that.
      findings(part).stream()
          .filter(finding -> !findings.contains(finding))
          .forEach(finding -> lines.add(name + ": " + finding));
    }
    report.cautions().forEach(caution -> lines.add("caution: " + caution));
    report.tampering().forEach(sign -> lines.add("tampering: " + sign));
    report.problems().forEach(problem -> lines.add(problem.code() + ": " + problem.message()));
    lines.replaceAll(Terminal::plain);
    return lines;
  }

  private static List<String> findings(Report report) {
    List<String> findings = new ArrayList<>();
    for (StageResult result : report.stages()) {
      for (Detail.Finding finding : result.findings()) {
        findings.add("finding " + finding.name() + ": " + finding.message());
      }
    }
    return findings;
  }

  /** The remarks, any alarm, and the features that raise the score most, on one line. */
  static String line(Report report) {
    Stream<String> alarm =
        report.stages().stream()
            .flatMap(result -> result.timeline().stream())
            .flatMap(timeline -> timeline.alarm().stream())
            .map(moment -> "alarm: at step " + moment.step());
    Stream<String> evidence =
        report.explanation().stream()
            .flatMap(explanation -> explanation.score().weights().stream())
            .filter(weight -> weight.weight() > 0)
            .limit(MAX_FEATURES)
            .map(weight -> "evidence: " + Terminal.plain(PlainWords.of(weight.name())));
    return Stream.of(remarks(report).stream(), alarm, evidence)
        .flatMap(Function.identity())
        .collect(Collectors.joining("; "));
  }

  /** A verdict, its score and the line of its reasons, as a sentence. */
  static String sentence(Verdict verdict, OptionalDouble score, String reasons) {
    return meaning(verdict)
        + (score.isPresent() ? ", with a score of " + score(score) : "")
        + (reasons.isEmpty() ? "" : "; " + reasons)
        + ".";
  }

  static String meaning(Verdict verdict) {
    return switch (verdict) {
      case BLOCK -> "The app should be blocked";
      case REVIEW -> "The app needs review";
      case UNKNOWN -> "The app could not be judged";
      case MONITOR -> "The app should be monitored";
      case ALLOW -> "The app is allowed";
    };
  }

  /** From 0 to 10, as CEF has it: up to 3 is low, up to 6 medium, up to 8 high. */
  static int severity(Verdict verdict) {
    return switch (verdict) {
      case BLOCK -> 10;
      case REVIEW -> 7;
      case UNKNOWN -> 5;
      case MONITOR -> 4;
      case ALLOW -> 0;
    };
  }

  /** Rounded down, so that a score never looks as if it had reached a threshold that it missed. */
  static String score(OptionalDouble score) {
    if (score.isEmpty()) {
      return "-";
    }
    long nearest = Math.round(100 * score.getAsDouble());
    long hundredths = nearest / 100.0 > score.getAsDouble() ? nearest - 1 : nearest;
    return BigDecimal.valueOf(hundredths, 2).toPlainString();
  }
}
