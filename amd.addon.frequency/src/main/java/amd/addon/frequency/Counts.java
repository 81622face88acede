package amd.addon.frequency;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Channel;
import amd.api.sample.Divisible;
import amd.api.sample.Event;
import amd.api.sample.Trace;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How often each thing happened in a sample's recordings, by the tallies that were observed. */
public final class Counts implements Divisible<Counts> {
  /** Names come from the file, and no real recording has this many. */
  private static final int MAX_NAMES = 20_000;

  private final Map<Tally, SortedMap<String, Double>> byTally;

  private Counts(Map<Tally, SortedMap<String, Double>> byTally) {
    this.byTally = byTally;
  }

  static Counts of(Trace trace) {
    Map<Channel, Map<String, double[]>> events = new EnumMap<>(Channel.class);
    trace.forEachStep(
        step -> {
          for (Event event : step.events()) {
            Map<String, double[]> sums =
                events.computeIfAbsent(event.channel(), channel -> new HashMap<>());
            String name =
                sums.size() < MAX_NAMES || sums.containsKey(event.name()) ? event.name() : "other";
            sums.computeIfAbsent(name, key -> new double[1])[0] += event.amount();
          }
        });
    Map<Tally, SortedMap<String, Double>> byTally = new EnumMap<>(Tally.class);
    for (Tally tally : Tally.values()) {
      for (Channel channel : events.keySet().stream().filter(tally.channels()::contains).toList()) {
        SortedMap<String, Double> counts = byTally.computeIfAbsent(tally, key -> new TreeMap<>());
        requireNonNull(events.get(channel))
            .forEach(
                (event, sum) ->
                    tally.nameOf(event).ifPresent(name -> counts.merge(name, sum[0], Double::sum)));
      }
    }
    // Only a tally has it, so it would tell a model which source a row came from.
    byTally.getOrDefault(Tally.CALLS, new TreeMap<>()).remove(Event.RUN.name());
    return new Counts(byTally);
  }

  Set<Tally> observed() {
    return byTally.keySet();
  }

  /** The counts of some tallies, by name, unless one of them was not observed. */
  Optional<Map<String, Double>> in(Set<Tally> tallies) {
    Map<String, Double> counts = new HashMap<>();
    tallies.forEach(
        tally -> counts.putAll(byTally.getOrDefault(tally, Collections.emptySortedMap())));
    return Optional.of(counts).filter(all -> observed().containsAll(tallies));
  }

  @Override
  public List<String> parts() {
    return byTally.values().stream()
        .flatMap(counts -> counts.keySet().stream())
        .map(name -> "count:" + name)
        .toList();
  }

  @Override
  public Counts keeping(BitSet kept) {
    Map<Tally, SortedMap<String, Double>> rest = new EnumMap<>(Tally.class);
    int position = 0;
    for (Map.Entry<Tally, SortedMap<String, Double>> tally : byTally.entrySet()) {
      SortedMap<String, Double> counts = new TreeMap<>(tally.getValue());
      for (String name : tally.getValue().keySet()) {
        if (!kept.get(position++)) {
          counts.remove(name);
        }
      }
      rest.put(tally.getKey(), counts);
    }
    return new Counts(rest);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Counts counts && byTally.equals(counts.byTally);
  }

  /** A map's own hash is a sum, which small counts would make equal far too often. */
  @Override
  public int hashCode() {
    return byTally.toString().hashCode();
  }
}
