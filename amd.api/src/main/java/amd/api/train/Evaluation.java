package amd.api.train;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * How well models did. Over several seeds, each figure is the mean.
 *
 * @param rows all that were read, less dropped duplicates
 * @param sources the figures of each source on its own, by name, in the order given
 * @param malwareShare what the scores assume, if the models are calibrated
 * @param notes what was left out of the data, and why
 */
public record Evaluation(
    int rows,
    Figures overall,
    Map<String, Figures> sources,
    OptionalDouble malwareShare,
    List<String> notes) {

  /**
   * The figures for one set of test rows.
   *
   * @param results by role, each scored on every row, and then {@value #PIPELINE}
   * @param benignCleared the share of benign rows for which the static role was skipped
   * @param recallLost the share of malware that a full scan catches and an ordinary one does not
   * @param benignAlarms the share of benign rows' traces that raise the alarm, or NaN if none has
   *     one
   * @param malwareAlarms the same share of malware
   */
  public record Figures(
      int tested,
      Map<String, Metrics> results,
      double benignCleared,
      double recallLost,
      double benignAlarms,
      double malwareAlarms) {
    /** The key of the result of an ordinary scan. */
    public static final String PIPELINE = "pipeline";
  }

  /**
   * Accuracy, precision, recall and F1 are at a score of 0.5. A row without a score counts as an
   * error. A figure that the rows cannot give, such as recall without malware, is NaN.
   *
   * @param reviewRecall the share of malware that reaches review
   * @param reviewFalseAlarms the share of benign apps that reach review
   * @param abstained how many rows got no score
   */
  public record Metrics(
      double accuracy,
      double precision,
      double recall,
      double f1,
      double auc,
      double reviewRecall,
      double reviewFalseAlarms,
      int abstained) {}
}
