package amd.train.data;

import amd.api.internal.SystemCalls;
import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Sample;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.model.feature.FeatureGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The columns of a table that count system calls. They say nothing of order or time, so each row
 * becomes a trace of one step.
 */
public final class CallColumns {
  /** The header that we write for a call. */
  public static final String PREFIX = "call:";

  /** Tables of static features have a few such words too, as {@code chmod} for a shell command. */
  private static final int MIN_CALLS = 20;

  private final SortedMap<Integer, String> calls = new TreeMap<>();
  private final Map<Event, Event> shared = new HashMap<>();

  /** Takes the feature of each column. One that Android has a name for, as REBOOT, is no call. */
  CallColumns(List<String> features, SystemCalls names) {
    boolean ours = false;
    String plain = FeatureGroup.COLUMN.qualify("");
    for (int i = 0; i < features.size(); i++) {
      int column = i;
      String header =
          features.get(i).startsWith(plain) ? features.get(i).substring(plain.length()) : "";
      ours |= header.startsWith(PREFIX);
      (header.startsWith(PREFIX)
              ? Optional.of(header.substring(PREFIX.length()))
              : names.canonical(header))
          .ifPresent(name -> calls.put(column, name));
    }
    if (!ours && calls.size() < MIN_CALLS) {
      calls.clear();
    }
  }

  /** The counts in a sample that came from such columns, by the headers that we write. */
  public static Map<String, Double> of(Sample sample) {
    Map<String, Double> counts = new HashMap<>();
    sample
        .facet(Trace.class)
        .ifPresent(
            trace ->
                trace.forEachStep(
                    step ->
                        step.events().stream()
                            .filter(
                                event ->
                                    event.channel() == Channel.TALLY && !event.equals(Event.RUN))
                            .forEach(event -> counts.put(PREFIX + event.name(), event.amount()))));
    return counts;
  }

  /** The call that a column counts, if it is one of these. */
  Optional<String> call(int column) {
    return Optional.ofNullable(calls.get(column));
  }

  boolean isEmpty() {
    return calls.isEmpty();
  }

  /** Takes a row's count of each call that it made. */
  Trace toTrace(Map<String, Double> counts) {
    List<Event> events = new ArrayList<>(List.of(Event.RUN));
    counts.forEach(
        (name, count) ->
            events.add(
                shared.computeIfAbsent(
                    new Event(Channel.TALLY, Event.Topic.SYSTEM, name, count),
                    Function.identity())));
    return List.of(new Step(OptionalLong.empty(), events))::forEach;
  }
}
