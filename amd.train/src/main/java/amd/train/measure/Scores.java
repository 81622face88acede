package amd.train.measure;

import amd.api.scan.Verdict;
import amd.api.train.Evaluation;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The metrics of scores against labels. */
final class Scores {
  private Scores() {}

  /** Takes the scores of the malware rows and of the benign rows, with NaN for no score. */
  static Evaluation.Metrics metrics(double[] malwareScores, double[] benignScores) {
    int abstained =
        (int)
            DoubleStream.concat(Arrays.stream(malwareScores), Arrays.stream(benignScores))
                .filter(Double::isNaN)
                .count();
    // A row without a score is an error, so it gets a score worse than any other.
    double[] malware =
        Arrays.stream(malwareScores)
            .map(score -> Double.isNaN(score) ? -1 : score)
            .sorted()
            .toArray();
    double[] benign =
        Arrays.stream(benignScores)
            .map(score -> Double.isNaN(score) ? 2 : score)
            .sorted()
            .toArray();

    double caught = atLeast(malware, Verdict.MONITOR_SCORE);
    double falseAlarms = atLeast(benign, Verdict.MONITOR_SCORE);
    return new Evaluation.Metrics(
        (caught + benign.length - falseAlarms) / (malware.length + benign.length),
        caught / (caught + falseAlarms),
        caught / malware.length,
        2 * caught / (caught + falseAlarms + malware.length),
        auc(malware, benign),
        atLeast(malware, Verdict.REVIEW_SCORE) / malware.length,
        atLeast(benign, Verdict.REVIEW_SCORE) / benign.length,
        abstained);
  }

  private static double atLeast(double[] scores, double threshold) {
    return (double) Arrays.stream(scores).filter(score -> score >= threshold).count();
  }

  /** The chance that malware outscores a benign app, with a tie as half. Both are sorted. */
  private static double auc(double[] malware, double[] benign) {
    double wins = 0;
    int below = 0;
    int atMost = 0;
    for (double score : malware) {
      while (below < benign.length && benign[below] < score) {
        below++;
      }
      while (atMost < benign.length && benign[atMost] <= score) {
        atMost++;
      }
      wins += (below + atMost) / 2.0;
    }
    return wins / malware.length / benign.length;
  }
}
