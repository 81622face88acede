package amd.report;

import amd.api.sample.Channel;
import amd.api.scan.Report;
import amd.api.scan.StageResult;
import amd.api.scan.Verdict;
import amd.api.stage.Detail;
import amd.api.stage.Moment;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reports for people. The columns have fixed widths, so that rows can be printed as they come. */
final class ReportTable implements ReportFormat.Printer<Report> {
  private static final String ROW = "%-7s  %5s  %-39s  %s%n";
  private static final String INDENT = " ".repeat(16);

  private final PrintWriter out;
  private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);

  private final Set<String> untrained = new TreeSet<>();

  ReportTable(PrintWriter out) {
    this.out = out;
  }

  @Override
  public void print(Report report) {
    if (counts.isEmpty()) {
      out.printf(ROW, "VERDICT", "SCORE", "STAGES", "FILE");
    }
    counts.merge(report.verdict(), 1, Integer::sum);
    for (StageResult result : report.stages()) {
      if (result.stage().model().isUntrained()) {
        untrained.add("note: " + result.stage().role() + ": " + result.reason().orElse(""));
      }
    }
    String stages =
        report.stages().stream()
            .filter(result -> result.outcome() != StageResult.Outcome.ABSTAINED)
            .map(ReportTable::stage)
            .collect(Collectors.joining(", "));
    String file = report.file() + report.packageName().map(name -> " (" + name + ")").orElse("");
    out.printf(
        ROW,
        Json.word(report.verdict()),
        Reasons.score(report.score()),
        Terminal.plain(stages),
        Terminal.plain(file));

    report.explanation().stream()
        .flatMap(
            explanation ->
                ExplanationChart.lines(
                    explanation,
                    report.stages().stream().map(result -> result.stage().role()).toList())
                    .stream())
        .forEach(line -> out.println(INDENT + Terminal.plain(line)));
    printRemarks(report);
  }

  private void printRemarks(Report report) {
    if (!report.recordings().stream().allMatch(report.file()::equals)) {
      out.println(
          INDENT
              + (report.sandboxed() ? "recordings, with the sandbox's: " : "recordings: ")
              + Terminal.plain(String.join(", ", report.recordings())));
    }
    report.stages().stream()
        .flatMap(result -> result.timeline().stream())
        .forEach(this::printTimeline);
    Reasons.remarks(report).forEach(line -> out.println(INDENT + line));
  }

  private void printTimeline(Detail.Timeline timeline) {
    if (timeline.alarm().isPresent()) {
      Moment alarm = timeline.alarm().get();
      out.println(
          INDENT
              + "alarm: at step "
              + alarm.step()
              + (alarm.startMillis().isPresent()
                  ? ", after " + MomentJson.seconds(alarm).orElseThrow() + " s"
                  : ""));
    }
    if (timeline.ignored().contains(Channel.THREADS)) {
      out.println(INDENT + "note: the model judges the main thread only");
    }
  }

  @Override
  public void finish(int skipped) {
    if (counts.isEmpty()) {
      return;
    }
    int total = counts.values().stream().mapToInt(Integer::intValue).sum();
    String verdicts =
        counts.entrySet().stream()
            .map(count -> count.getValue() + " " + Json.word(count.getKey()))
            .collect(Collectors.joining(", "));
    out.println();
    untrained.forEach(note -> out.println(Terminal.plain(note)));
    out.println(total + " scanned: " + verdicts + (skipped > 0 ? "; " + skipped + " skipped" : ""));
  }

  private static String stage(StageResult result) {
    return result.stage().role()
        + " "
        + (result.score().isPresent()
            ? Reasons.score(result.score())
            : Json.word(result.outcome()));
  }
}
