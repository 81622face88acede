package amd.report;

import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Metrics as rows of text, for the terminal and the page alike. */
final class MetricTable {
  private MetricTable() {}

  /**
   * A column for each named set of metrics, and a row for each metric. The first row is the header.
   */
  static List<List<String>> byMetric(Map<String, Evaluation.Metrics> columns) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("", columns.keySet().stream()));
    for (Metric metric : Metric.values()) {
      rows.add(
          row(
              title(metric),
              columns.values().stream().map(metrics -> withInterval(metrics.get(metric)))));
    }
    rows.add(
        row(
            "rows without a score",
            columns.values().stream().map(metrics -> Integer.toString(metrics.abstained()))));
    return rows;
  }

  /** A row for each named set of metrics, with the main ones alone. */
  static List<List<String>> brief(String heading, Map<String, Evaluation.Metrics> named) {
    List<Metric> shown =
        List.of(
            Metric.ACCURACY,
            Metric.F1,
            Metric.AUC,
            Metric.RECALL_AT_1_PERCENT,
            Metric.REVIEW_RECALL);
    List<List<String>> rows = new ArrayList<>();
    rows.add(row(heading, shown.stream().map(MetricTable::title)));
    named.forEach(
        (name, metrics) ->
            rows.add(
                row(name, shown.stream().map(metric -> figure(metrics.get(metric).value(), 4)))));
    return rows;
  }

  private static List<String> row(String first, Stream<String> others) {
    return Stream.concat(Stream.of(first), others).toList();
  }

  private static String title(Metric metric) {
    return switch (metric) {
      case ACCURACY, PRECISION, RECALL -> metric.key();
      case F1, AUC -> metric.name();
      case AVERAGE_PRECISION -> "average precision";
      case RECALL_AT_TENTH_PERCENT -> "recall at 0.1% false alarms";
      case RECALL_AT_1_PERCENT -> "recall at 1% false alarms";
      case RECALL_AT_2_PERCENT -> "recall at 2% false alarms";
      case REVIEW_RECALL -> "malware at review";
      case REVIEW_FALSE_ALARMS -> "benign at review";
      case BLOCK_RECALL -> "malware at block";
      case BLOCK_FALSE_ALARMS -> "benign at block";
      case CALIBRATION_ERROR -> "calibration error";
    };
  }

  private static String withInterval(Evaluation.Estimate estimate) {
    return Double.isNaN(estimate.low())
        ? figure(estimate.value(), 4)
        : figure(estimate.value(), 4)
            + " ("
            + figure(estimate.low(), 3)
            + "-"
            + figure(estimate.high(), 3)
            + ")";
  }

  private static String figure(double value, int decimals) {
    return Double.isNaN(value)
        ? "-"
        : String.format(Locale.ROOT, "%." + decimals + "f", value).replaceFirst("^0", "");
  }
}
