package amd.api.internal.lab;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;

/**
 * How well models did. Over several runs, each figure is the mean.
 *
 * @param rows all that were read, less dropped duplicates
 * @param method how they were split, in a sentence
 * @param sources the figures of each source on its own, by name, in the order given
 * @param runs the pipeline's figures in each run, by title, if there are several
 * @param ablation the pipeline's figures without each role
 * @param curves by role, and then for the pipeline
 * @param learning each role's AUC by the number of training rows, if that was asked for
 * @param thresholds after training, the score that each share of benign validation rows reaches
 * @param malwareShare what the scores assume, if the models are calibrated
 * @param notes what was left out of the data, and why
 */
public record Evaluation(
    int rows,
    String method,
    Figures overall,
    Map<String, Figures> sources,
    Map<String, Metrics> runs,
    Map<String, Metrics> ablation,
    Map<String, Curves> curves,
    Map<String, List<Curves.Point>> learning,
    Optional<Padding> padding,
    SortedMap<Double, Double> thresholds,
    OptionalDouble malwareShare,
    List<String> notes) {

  /**
   * The figures for one set of test rows.
   *
   * @param results by role, each scored on every row, and then {@value #PIPELINE}
   * @param familyAccuracy for each role that names families, the share of rows that it gives their
   *     own family or rightly scores as benign; malware of no stated family is left out
   * @param benignCleared the share of benign rows for which the static role was skipped
   * @param recallLost the share of malware that a full scan catches and an ordinary one does not
   * @param benignAlarms the share of benign rows' traces that raise the alarm, or NaN if none has
   *     one
   * @param malwareAlarms the same share of malware
   */
  public record Figures(
      int tested,
      Map<String, Metrics> results,
      Map<String, Double> familyAccuracy,
      double benignCleared,
      double recallLost,
      double benignAlarms,
      double malwareAlarms) {
    /** The key of the result of an ordinary scan. */
    public static final String PIPELINE = "pipeline";
  }

  /**
   * Every metric of one role.
   *
   * @param abstained how many rows got no score
   */
  public record Metrics(Map<Metric, Estimate> estimates, int abstained) {
    /** One of them. */
    public Estimate get(Metric metric) {
      return requireNonNull(estimates.get(metric));
    }
  }

  /**
   * A figure with its 95% interval. One that the rows cannot give, such as recall without malware,
   * is NaN, and so is the interval of one that no resampling moves.
   */
  public record Estimate(double value, double low, double high) {}

  /**
   * The shares of the malware that reached review, and still does with some features added.
   *
   * @param benignLooking with those that are the most typical of benign rows
   * @param mostLowering with those that lower these models' scores most, each on its own
   */
  public record Padding(int features, double benignLooking, double mostLowering) {}
}
