package amd.stage.trees.model;

import amd.api.sample.Sample;
import amd.model.feature.FeatureEncoder;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Gradient-boosted trees. Each list of forests adds up to log-odds; fine-tuning appends a forest.
 *
 * @param free may learn anything
 * @param monotone never lower their answer for a higher input, so padding gains nothing; perhaps
 *     none
 */
public record BoostedTrees(FeatureEncoder encoder, List<Forest> free, List<Forest> monotone) {
  /** The kind of model. */
  public static final String KIND = "gbdt";

  /**
   * The monotone forests' part in the answer. They know less, and hold up better on new sources.
   */
  private static final double MONOTONE_WEIGHT = 0.3;

  /**
   * How far the floor lies below them, in log-odds. Without it, apps that ask for much crowd
   * review.
   */
  private static final double SLACK = 1;

  /** Its file. */
  public static final ModelFormat<BoostedTrees> FORMAT =
      new ModelFormat<>(KIND, 1, BoostedTrees::read, BoostedTrees::write);

  /**
   * The trees' answer, not calibrated.
   *
   * @param floor from the monotone forests, below which the log-odds never fall
   */
  public record Answer(double logOdds, OptionalDouble floor) {}

  /** Runs the trees, unless none of their features was observed. */
  public Optional<Answer> answer(Sample sample) {
    FeatureEncoder.Encoded input = encoder.encode(sample);
    if (input.observed() == 0) {
      return Optional.empty();
    }
    double unbound = sum(free, input.values());
    if (monotone.isEmpty()) {
      return Optional.of(new Answer(unbound, OptionalDouble.empty()));
    }
    double rising = sum(monotone, input.values());
    double floor = rising - SLACK;
    return Optional.of(
        new Answer(
            Math.max(floor, MONOTONE_WEIGHT * rising + (1 - MONOTONE_WEIGHT) * unbound),
            OptionalDouble.of(floor)));
  }

  /** The log-odds of some forests together. */
  public static double sum(List<Forest> forests, float[] input) {
    double sum = 0;
    for (Forest forest : forests) {
      sum += forest.apply(input);
    }
    return sum;
  }

  private static BoostedTrees read(ModelReader in) {
    return new BoostedTrees(
        FeatureEncoder.read(in),
        in.readList(() -> Forest.read(in)),
        in.readList(() -> Forest.read(in)));
  }

  private void write(ModelWriter out) {
    encoder.write(out);
    out.writeList(free, forest -> forest.write(out));
    out.writeList(monotone, forest -> forest.write(out));
  }
}
