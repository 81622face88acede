package amd.train.calibrate;

import amd.api.train.Calibration;
import amd.api.train.Example;
import amd.model.dense.Logistic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Platt scaling: a logistic regression of the label on a model's raw log-odds. */
public final class Platt {
  private static final int MAX_STEPS = 100;
  private static final double CONVERGED = 1e-9;

  /** Keeps Newton's step defined where all raw values are equal. */
  private static final double RIDGE = 1e-6;

  private final List<Point> points = new ArrayList<>();

  private record Point(double raw, double target, double weight) {}

  private Platt() {}

  /**
   * Fits a calibration that assumes the weighted share of malware among the examples with a score.
   *
   * @param raw for each example, or NaN where the model abstains
   */
  public static Calibration fit(List<Example> examples, double[] raw) {
    List<Example> scored =
        IntStream.range(0, raw.length)
            .filter(i -> !Double.isNaN(raw[i]))
            .mapToObj(examples::get)
            .toList();
    double malware = scored.stream().filter(Example::malware).mapToDouble(Example::weight).sum();
    double benign = scored.stream().mapToDouble(Example::weight).sum() - malware;
    if (scored.stream().map(Example::malware).distinct().count() < 2) {
      throw new IllegalArgumentException(
          "too few rows to calibrate: a model could score validation rows of one class at most; give more rows of each class");
    }
    Platt platt = new Platt();
    for (int i = 0; i < raw.length; i++) {
      Example example = examples.get(i);
      // Platt's softened targets: a few rows that happen to be separable prove no certainty.
      double target = example.malware() ? (malware + 1) / (malware + 2) : 1 / (benign + 2);
      if (!Double.isNaN(raw[i])) {
        platt.points.add(new Point(raw[i], target, example.weight()));
      }
    }
    double[] line = platt.minimise();
    double share = malware / (malware + benign);
    return new Calibration(line[0], line[1] - Logistic.logOdds(share), share);
  }

  /** Newton's method, with each step halved until the loss falls. */
  private double[] minimise() {
    double[] line = {0, 0};
    double loss = loss(line);
    for (int i = 0; i < MAX_STEPS; i++) {
      double[] step = newtonStep(line);
      double[] next = line;
      double nextLoss = loss;
      for (double size = 1; size > CONVERGED && !(nextLoss < loss); size /= 2) {
        next = new double[] {line[0] - size * step[0], line[1] - size * step[1]};
        nextLoss = loss(next);
      }
      if (!(loss - nextLoss > CONVERGED)) {
        break;
      }
      line = next;
      loss = nextLoss;
    }
    return line;
  }

  private double[] newtonStep(double[] line) {
    double bySlope = 0;
    double byIntercept = 0;
    double xx = RIDGE;
    double x = 0;
    double one = RIDGE;
    for (Point point : points) {
      double p = Logistic.sigmoid(line[0] * point.raw() + line[1]);
      double error = point.weight() * (p - point.target());
      double curvature = point.weight() * p * (1 - p);
      bySlope += error * point.raw();
      byIntercept += error;
      xx += curvature * point.raw() * point.raw();
      x += curvature * point.raw();
      one += curvature;
    }
    double determinant = xx * one - x * x;
    return new double[] {
      (one * bySlope - x * byIntercept) / determinant,
      (xx * byIntercept - x * bySlope) / determinant
    };
  }

  private double loss(double[] line) {
    double sum = 0;
    for (Point point : points) {
      sum +=
          point.weight() * Logistic.crossEntropy(line[0] * point.raw() + line[1], point.target());
    }
    return sum;
  }
}
