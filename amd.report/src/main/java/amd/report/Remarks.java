package amd.report;

import amd.api.internal.lab.Evaluation;
import amd.api.stage.Stage;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What an evaluation says in sentences, for the terminal and the page alike. */
final class Remarks {
  private Remarks() {}

  static List<String> on(Evaluation.Figures figures) {
    List<String> lines = new ArrayList<>();
    figures
        .familyAccuracy()
        .forEach(
            (role, share) ->
                lines.add(
                    "The role "
                        + role
                        + " puts "
                        + percent(share)
                        + " of the rows in their own class."));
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
    return lines;
  }

  static List<String> on(Evaluation evaluation) {
    List<String> lines = new ArrayList<>();
    if (!evaluation.overall().results().isEmpty()) {
      lines.add("In brackets are 95% intervals, with equal rows as one observation.");
    }
    evaluation
        .padding()
        .ifPresent(
            padding ->
                lines.add(
                    "With the "
                        + padding.features()
                        + " most benign-looking features added, "
                        + percent(padding.benignLooking())
                        + " of the caught malware still reaches review; with those that lower its scores most, "
                        + percent(padding.mostLowering())
                        + "."));
    evaluation
        .malwareShare()
        .ifPresent(
            share -> lines.add("Scores assume that " + percent(share) + " of apps are malware."));
    evaluation
        .thresholds()
        .forEach(
            (share, score) ->
                lines.add(
                    "For "
                        + percent(share)
                        + " false alarms, as on the validation rows, the threshold is "
                        + BigDecimal.valueOf(score).setScale(4, RoundingMode.UP)
                        + "."));
    evaluation.notes().forEach(note -> lines.add("Note: " + note));
    return lines;
  }

  static String percent(double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%.2f%%", 100 * share);
  }
}
