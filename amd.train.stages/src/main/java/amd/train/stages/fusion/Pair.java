package amd.train.stages.fusion;

import amd.api.train.Example;
import amd.model.feature.FeatureEncoder;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.gru.model.GruNetwork;
import amd.train.stages.gru.LengthMatch;
import amd.train.stages.gru.Recorded;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** An example with what each branch reads of it. It has one of the two at least. */
record Pair(Example example, Optional<float[]> features, Optional<Recorded> trace) {
  /** Leaves out the examples on which both branches abstain. */
  static List<Pair> encode(List<Example> examples, BeliefNetwork belief, GruNetwork recurrent) {
    return examples.stream()
        .map(
            example ->
                new Pair(
                    example,
                    Optional.of(belief.encoder().encode(example.sample()))
                        .filter(input -> input.observed() > 0)
                        .map(FeatureEncoder.Encoded::values),
                    Recorded.of(example, recurrent)))
        .filter(pair -> pair.features().isPresent() || pair.trace().isPresent())
        .toList();
  }

  /** The same pairs, with the traces of benign apps cut to the lengths of the others. */
  static List<Pair> matchLengths(List<Pair> pairs, Random random) {
    Iterator<Recorded> cut = LengthMatch.cut(traces(pairs), random).iterator();
    List<Pair> matched = new ArrayList<>();
    pairs.forEach(
        pair ->
            matched.add(
                new Pair(pair.example(), pair.features(), pair.trace().map(whole -> cut.next()))));
    return matched;
  }

  static List<Recorded> traces(List<Pair> pairs) {
    return pairs.stream().flatMap(pair -> pair.trace().stream()).toList();
  }

  static List<Example> examples(List<Pair> pairs) {
    return pairs.stream().map(Pair::example).toList();
  }

  boolean isWhole() {
    return features.isPresent() && trace.isPresent();
  }
}
