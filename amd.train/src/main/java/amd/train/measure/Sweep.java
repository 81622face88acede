package amd.train.measure;

import java.util.function.IntPredicate;

/** The weights of malware and of benign rows that reach each threshold, from the highest down. */
final class Sweep {
  private final double[] cuts;
  private final double[] caught;
  private final double[] alarms;
  private final int last;

  /** Takes a score, and the weights of the malware and of the benign rows that have it. */
  interface ScoreVisitor {
    void visit(double score, double malware, double benign);
  }

  /**
   * The first entries are for a threshold that nothing reaches, and the last for one that all do.
   */
  Sweep(double[] cuts, double[] caught, double[] alarms, int last) {
    this.cuts = cuts;
    this.caught = caught;
    this.alarms = alarms;
    this.last = last;
  }

  double malware() {
    return caught[last];
  }

  double benign() {
    return alarms[last];
  }

  double caught(double threshold) {
    return caught[lastWhere(i -> cuts[i] >= threshold)];
  }

  double alarms(double threshold) {
    return alarms[lastWhere(i -> cuts[i] >= threshold)];
  }

  /** The highest recall of any threshold with at most this share of false alarms. */
  double recallAt(double falseAlarms) {
    return benign() == 0
        ? Double.NaN
        : caught[lastWhere(i -> alarms[i] / benign() <= falseAlarms)] / malware();
  }

  /** The precision of the highest threshold that has this recall. */
  double precisionAt(double recall) {
    int cut = Math.min(last, 1 + lastWhere(i -> caught[i] / malware() < recall));
    return caught[cut] / (caught[cut] + alarms[cut]);
  }

  /** The chance that malware outscores a benign app, with a tie as half. */
  double auc() {
    double area = 0;
    for (int i = 1; i <= last; i++) {
      area += (alarms[i] - alarms[i - 1]) * (caught[i] + caught[i - 1]) / 2;
    }
    return area / malware() / benign();
  }

  double averagePrecision() {
    double sum = 0;
    for (int i = 1; i <= last; i++) {
      sum += (caught[i] - caught[i - 1]) * caught[i] / (caught[i] + alarms[i]);
    }
    return sum / malware();
  }

  void forEachScore(ScoreVisitor visitor) {
    for (int i = 1; i <= last; i++) {
      visitor.visit(cuts[i], caught[i] - caught[i - 1], alarms[i] - alarms[i - 1]);
    }
  }

  /** Takes a test that holds up to some entry, and not after it. */
  private int lastWhere(IntPredicate holds) {
    int low = 0;
    int high = last;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (holds.test(middle)) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
