package amd.report;

import amd.api.stage.Stage;
import amd.api.train.Evaluation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An evaluation for people. */
public final class EvaluationTable {
  private EvaluationTable() {}

  /** The figures of all rows, those of each source if there are several, and the notes. */
  public static String of(Evaluation evaluation) {
    List<String> lines = new ArrayList<>();
    addFigures(lines, "All " + evaluation.rows() + " rows", evaluation.overall());
    if (evaluation.sources().size() > 1) {
      evaluation
          .sources()
          .forEach((name, figures) -> addFigures(lines, Terminal.plain(name), figures));
    }
    evaluation
        .malwareShare()
        .ifPresent(
            share -> lines.add("Scores assume that " + percent(share) + " of apps are malware."));
    evaluation.notes().forEach(note -> lines.add("Note: " + Terminal.plain(note)));
    return String.join(System.lineSeparator(), lines).stripTrailing();
  }

  private static void addFigures(List<String> lines, String title, Evaluation.Figures figures) {
    Grid grid =
        new Grid(
            "ROLE",
            "ACCURACY",
            "PRECISION",
            "RECALL",
            "F1",
            "AUC",
            "CAUGHT AT REVIEW",
            "FALSE ALARMS",
            "ABSTAINED");
    figures
        .results()
        .forEach(
            (role, metrics) ->
                grid.add(
                    role,
                    figure(metrics.accuracy()),
                    figure(metrics.precision()),
                    figure(metrics.recall()),
                    figure(metrics.f1()),
                    figure(metrics.auc()),
                    percent(metrics.reviewRecall()),
                    percent(metrics.reviewFalseAlarms()),
                    Integer.toString(metrics.abstained())));
    lines.add(title + ", " + figures.tested() + " tested");
    lines.add(grid.toString());
    if (figures.results().containsKey(Stage.SCREEN)) {
      lines.add(
          "The early exit clears "
              + percent(figures.benignCleared())
              + " of benign apps, and loses "
              + percent(figures.recallLost())
              + " of malware.");
    }
    if (figures.results().containsKey(Stage.DYNAMIC)) {
      lines.add(
          "Recordings raise the alarm for "
              + percent(figures.benignAlarms())
              + " of benign apps, and "
              + percent(figures.malwareAlarms())
              + " of malware.");
    }
    lines.add("");
  }

  private static String figure(double value) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.4f", value);
  }

  static String percent(double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%.2f%%", 100 * share);
  }
}
