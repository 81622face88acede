package amd.api.internal.lab;

/**
 * A figure of merit. A row without a score counts as an error. Accuracy, precision, recall and F1
 * are at a score of 0.5.
 */
public enum Metric {
  ACCURACY("accuracy"),
  PRECISION("precision"),
  RECALL("recall"),
  F1("f1"),
  AUC("auc"),
  AVERAGE_PRECISION("averagePrecision"),
  /** The highest recall of any threshold that at most 0.1% of the benign rows reach. */
  RECALL_AT_TENTH_PERCENT("recallAt0.1"),
  RECALL_AT_1_PERCENT("recallAt1"),
  RECALL_AT_2_PERCENT("recallAt2"),
  /** The share of malware that reaches review. */
  REVIEW_RECALL("reviewRecall"),
  /** The share of benign rows that reach review. */
  REVIEW_FALSE_ALARMS("reviewFalseAlarms"),
  BLOCK_RECALL("blockRecall"),
  BLOCK_FALSE_ALARMS("blockFalseAlarms"),
  /**
   * The mean distance between the score and the share of malware, over ten bins of score, with the
   * classes weighted to the share that the scores assume.
   */
  CALIBRATION_ERROR("calibrationError");

  private final String key;

  Metric(String key) {
    this.key = key;
  }

  /** Its name in JSON. */
  public String key() {
    return key;
  }
}
