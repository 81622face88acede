package amd.explain;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Event;
import amd.api.sample.Sample;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.scan.Explanation.Attribution;
import amd.api.stage.Assessment;
import amd.api.stage.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shares one stage's score out among the calls of a trace, and among its steps. */
final class TraceParts {
  /** The trace is held in memory, and scored dozens of times. */
  private static final int MAX_EVENTS = 500_000;

  private static final int MAX_CALLS = 15;
  private static final int MAX_RANGES = 6;

  /** One order and its reverse, as each score takes a pass over the trace. */
  private static final int BUDGET = 16;

  private final Sample sample;
  private final Stage stage;
  private final List<Step> steps;
  private final BooleanSupplier inTime;

  private TraceParts(Sample sample, Stage stage, List<Step> steps, BooleanSupplier inTime) {
    this.sample = sample;
    this.stage = stage;
    this.steps = steps;
    this.inTime = inTime;
  }

  /** It is empty if the sample has no trace, or one that is too long. */
  static Optional<TraceParts> of(Sample sample, Stage stage, BooleanSupplier inTime) {
    List<Step> steps = new ArrayList<>();
    AtomicLong events = new AtomicLong();
    sample
        .facet(Trace.class)
        .ifPresent(
            trace ->
                trace.forEachStep(
                    step -> {
                      if (events.addAndGet(step.events().size()) <= MAX_EVENTS) {
                        steps.add(step);
                      }
                    }));
    return steps.isEmpty() || events.get() > MAX_EVENTS
        ? Optional.empty()
        : Optional.of(new TraceParts(sample, stage, steps, inTime));
  }

  /** The commonest calls on their own, whatever their arguments and results. */
  Attribution byCalls() {
    Map<String, String> callOf = new HashMap<>();
    Map<String, Long> counts =
        steps.stream()
            .flatMap(step -> step.events().stream())
            .collect(
                Collectors.groupingBy(
                    event -> callOf.computeIfAbsent(event.name(), name -> name.split("[:!]", 2)[0]),
                    TreeMap::new,
                    Collectors.counting()));
    List<String> calls =
        counts.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(Map.Entry::getKey)
            .toList();
    Map<String, Integer> positions = new HashMap<>();
    callOf.forEach((name, call) -> positions.put(name, calls.indexOf(call)));
    List<int[]> callsInSteps =
        steps.stream()
            .map(
                step ->
                    step.events().stream()
                        .mapToInt(event -> requireNonNull(positions.get(event.name())))
                        .toArray())
            .toList();
    return attribute(
        Players.withOthers(
            calls, IntStream.range(0, Math.min(MAX_CALLS, calls.size())).boxed().toList()),
        kept ->
            IntStream.range(0, steps.size())
                .mapToObj(i -> keeping(steps.get(i), callsInSteps.get(i), kept))
                .filter(step -> !step.events().isEmpty()));
  }

  private static Step keeping(Step step, int[] calls, BitSet kept) {
    List<Event> events = new ArrayList<>(calls.length);
    for (int i = 0; i < calls.length; i++) {
      if (kept.get(calls[i])) {
        events.add(step.events().get(i));
      }
    }
    return new Step(step.startMillis(), events);
  }

  /** A few ranges of equal length. */
  Attribution bySteps() {
    int length = (steps.size() + MAX_RANGES - 1) / MAX_RANGES;
    List<String> ranges =
        IntStream.iterate(0, from -> from < steps.size(), from -> from + length)
            .mapToObj(from -> from + "-" + (Math.min(steps.size(), from + length) - 1))
            .toList();
    return attribute(
        Players.each(ranges),
        kept ->
            IntStream.range(0, steps.size())
                .filter(i -> kept.get(i / length))
                .mapToObj(steps::get));
  }

  /**
   * Where too little is left to judge, the score is the share of malware that the stage assumes.
   */
  private Attribution attribute(Players players, Function<BitSet, Stream<Step>> remains) {
    Game game =
        kept -> {
          Trace trace = remains.apply(kept).toList()::forEach;
          return new double[] {
            stage.assess(new View(sample, Map.of(Trace.class, Optional.of(trace))))
                    instanceof Assessment.Scored scored
                ? scored.score()
                : stage.model().malwareShare().orElse(0)
          };
        };
    return Shapley.attribute(players, game, BUDGET, inTime).get(0);
  }
}
