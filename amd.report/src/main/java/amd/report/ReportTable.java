package amd.report;

import amd.api.sample.Channel;
import amd.api.scan.Report;
import amd.api.scan.StageResult;
import amd.api.scan.Verdict;
import amd.api.stage.Detail;
import amd.api.stage.Moment;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reports for people. The columns have fixed widths, so that rows can be printed as they come. */
final class ReportTable implements ReportFormat.Printer<Report> {
  private static final int VERDICT_WIDTH = 7;
  private static final int SCORE_WIDTH = 5;
  private static final int STAGES_WIDTH = 39;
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
      printRow("VERDICT", "SCORE", "STAGES", "FILE");
    }
    counts.merge(report.verdict(), 1, Integer::sum);
    StringJoiner stages = new StringJoiner(", ");
    for (StageResult result : report.stages()) {
      if (result.stage().model().isUntrained()) {
        untrained.add("note: " + result.stage().role() + ": " + result.reason().orElse(""));
      }
      if (result.outcome() != StageResult.Outcome.ABSTAINED) {
        stages.add(stage(result));
      }
    }
    String file = report.file() + report.packageName().map(name -> " (" + name + ")").orElse("");
    printRow(
        Json.word(report.verdict()),
        Reasons.score(report.score()),
        Terminal.plain(stages.toString()),
        Terminal.plain(file));
    if (report.explanation().isPresent()) {
      ExplanationChart.lines(
              report.explanation().get(),
              report.stages().stream().map(result -> result.stage().role()).toList())
          .forEach(line -> out.println(INDENT + Terminal.plain(line)));
    }
    printRemarks(report);
  }

  private void printRow(String verdict, String score, String stages, String file) {
    out.println(
        String.join(
            "  ",
            verdict + filling(verdict, VERDICT_WIDTH),
            filling(score, SCORE_WIDTH) + score,
            stages + filling(stages, STAGES_WIDTH),
            file));
  }

  private static String filling(String cell, int width) {
    return " ".repeat(Math.max(0, width - cell.length()));
  }

  private void printRemarks(Report report) {
    if (Collections.frequency(report.recordings(), report.file()) < report.recordings().size()) {
      out.println(
          INDENT
              + (report.sandboxed() ? "recordings, with the sandbox's: " : "recordings: ")
              + Terminal.plain(String.join(", ", report.recordings())));
    }
    for (StageResult result : report.stages()) {
      result.timeline().ifPresent(this::printTimeline);
    }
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
