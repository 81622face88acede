package amd.train.stages.gru;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Step;
import amd.api.train.Example;
import amd.model.trace.Experience;
import amd.model.trace.Familiarity;
import amd.model.trace.Ngrams;
import amd.train.stages.rows.Rows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Measures what the training traces are like, so that the model knows what it can judge. */
final class Survey {
  /**
   * No model asks for more known events than this, and none for more than its shortest trace had.
   */
  private static final int ENOUGH_EVENTS = 10;

  /** A trace with less than this share of the median's events is quiet. */
  private static final double QUIET_SHARE = 0.25;

  private final Ngrams ngrams;
  private final Map<Set<Channel>, Integer> kinds = new LinkedHashMap<>();
  private final List<Integer> knownEvents = new ArrayList<>();

  /** For each token, and last for an unknown one, how many benign steps have it. */
  private final int[] benignWith;

  private int benignSteps;

  private Survey(Ngrams ngrams) {
    this.ngrams = ngrams;
    benignWith = new int[ngrams.tokens().size() + 1];
  }

  static Experience of(List<Example> examples, Ngrams ngrams) {
    Survey survey = new Survey(ngrams);
    examples.forEach(survey::add);
    return survey.toExperience(Rows.minOccurrences(examples));
  }

  private void add(Example example) {
    Set<Channel> channels = EnumSet.noneOf(Channel.class);
    int known = 0;
    for (Step step : Traces.steps(example)) {
      BitSet tokens = new BitSet();
      for (Event event : step.events()) {
        channels.add(event.channel());
        int token = ngrams.token(event);
        if (token != Ngrams.NONE) {
          tokens.set(token);
          known++;
        }
      }
      if (!example.malware()) {
        benignSteps++;
        tokens.stream().forEach(token -> benignWith[token]++);
      }
    }
    kinds.merge(Familiarity.kind(channels, ngrams), 1, Integer::sum);
    knownEvents.add(known);
  }

  private Experience toExperience(int minTraces) {
    float[] rarities = new float[benignWith.length];
    for (int i = 0; i < rarities.length; i++) {
      rarities[i] = (float) Math.log((benignSteps + 1.0) / (benignWith[i] + 1.0));
    }
    Collections.sort(knownEvents);
    return new Experience(
        kinds.entrySet().stream()
            .filter(kind -> kind.getValue() >= minTraces)
            .map(Map.Entry::getKey)
            .toList(),
        Math.max(1, Math.min(ENOUGH_EVENTS, knownEvents.get(0))),
        (int) (QUIET_SHARE * knownEvents.get(knownEvents.size() / 2)),
        rarities);
  }
}
