package amd.train.stages.gru;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Step;
import amd.api.train.Example;
import amd.model.trace.Ngrams;
import amd.model.trace.Token;
import amd.train.stages.rows.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the events, and the runs of them, that the most training traces have. A run can be common
 * only if its start is, so each length takes one pass that extends the runs of the length before.
 */
final class NgramSearch {
  /** In which traces something occurs. */
  private static final class Tally {
    int traces;
    int last = -1;

    void add(int trace) {
      traces += trace == last ? 0 : 1;
      last = trace;
    }
  }

  private final List<Example> examples;
  private final int minTraces;
  private final int maxSize;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Ngrams.Run> runs = new ArrayList<>();

  /** For each token and run, in how many traces it occurs. */
  private final List<Integer> frequencies = new ArrayList<>();

  private NgramSearch(List<Example> examples, int maxSize) {
    this.examples = examples;
    this.maxSize = maxSize;
    minTraces = Rows.minOccurrences(examples);
  }

  /** At most {@code maxSize} tokens and runs, none longer than {@code maxLength}. */
  static Ngrams fit(List<Example> examples, int maxLength, int maxSize) {
    NgramSearch search = new NgramSearch(examples, maxSize);
    search.findTokens();
    int longestFrom = 0;
    for (int length = 2; length <= maxLength && longestFrom < search.frequencies.size(); length++) {
      int size = search.frequencies.size();
      search.extend(longestFrom);
      longestFrom = size;
    }
    return search.mostCommon();
  }

  private void findTokens() {
    Map<Token, Tally> tallies = new LinkedHashMap<>();
    for (int i = 0; i < examples.size(); i++) {
      int trace = i;
      Traces.forEachStep(
          examples.get(i),
          step ->
              step.events()
                  .forEach(
                      event ->
                          tallies
                              .computeIfAbsent(
                                  new Token(event.channel(), event.name()), token -> new Tally())
                              .add(trace)));
    }
    keepCommon(tallies, tokens);
  }

  /** Adds the runs that are one longer than those from a number on. */
  private void extend(int longestFrom) {
    Ngrams known = new Ngrams(tokens, runs);
    Map<Ngrams.Run, Tally> tallies = new LinkedHashMap<>();

    for (int i = 0; i < examples.size(); i++) {
      Map<Channel, Integer> states = new EnumMap<>(Channel.class);
      for (Step step : Traces.steps(examples.get(i))) {
        for (Event event : step.events()) {
          int token = event.channel().isOrdered() ? known.token(event) : Ngrams.NONE;
          int state = states.getOrDefault(event.channel(), Ngrams.NONE);
          if (state >= longestFrom && token != Ngrams.NONE) {
            tallies.computeIfAbsent(new Ngrams.Run(state, token), run -> new Tally()).add(i);
          }
          states.put(event.channel(), known.next(state, token));
        }
      }
    }
    keepCommon(tallies, runs);
  }

  private <K> void keepCommon(Map<K, Tally> tallies, List<K> kept) {
    tallies.entrySet().stream()
        .filter(entry -> entry.getValue().traces >= minTraces)
        .sorted(Comparator.comparingInt(entry -> -entry.getValue().traces))
        .limit(maxSize)
        .forEachOrdered(
            entry -> {
              kept.add(entry.getKey());
              frequencies.add(entry.getValue().traces);
            });
  }

  /** Keeps every token. Among equals the shorter run wins, so no run loses its start. */
  private Ngrams mostCommon() {
    int[] numbers = IntStream.range(0, frequencies.size()).toArray();
    List<Ngrams.Run> kept = new ArrayList<>();
    IntStream.range(tokens.size(), frequencies.size())
        .boxed()
        .sorted(Comparator.comparingInt(number -> -frequencies.get(number)))
        .limit(maxSize - tokens.size())
        .sorted()
        .forEachOrdered(
            number -> {
              Ngrams.Run run = runs.get(number - tokens.size());
              numbers[number] = tokens.size() + kept.size();
              kept.add(new Ngrams.Run(numbers[run.prefix()], run.token()));
            });
    return new Ngrams(tokens, kept);
  }
}
