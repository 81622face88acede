package amd.learn;

import amd.api.sample.Sample;
import amd.api.train.Example;
import amd.model.classify.Classes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A network's input, with its class.
 *
 * @param values a row of numbers, or the ids of a sequence
 */
public record Case(float[] values, int target, double weight) {
  private static final double LEAST_PROBABILITY = 1e-7;

  static List<Case> of(
      List<Example> examples, Classes classes, Function<Sample, Optional<float[]>> encode) {
    return examples.stream()
        .flatMap(
            example ->
                encode.apply(example.sample()).stream()
                    .flatMap(
                        values ->
                            classes.of(example).stream()
                                .mapToObj(target -> new Case(values, target, example.weight()))))
        .toList();
  }

  /** The weighted cross-entropy of an answer. */
  public double loss(float[] probabilities) {
    return -weight * Math.log(Math.max(LEAST_PROBABILITY, probabilities[target]));
  }

  /** The same with another input. */
  public Case with(float[] other) {
    return new Case(other, target, weight);
  }
}
