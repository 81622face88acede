package amd.train.data;

import amd.api.sample.Event;
import amd.api.sample.Input;
import amd.api.sample.Trace;
import amd.model.feature.FeatureGroup;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Hashes a row's features to 64 bits, whatever their order, and collects their names. */
final class Fingerprints {
  private static final long IGNORED = 0;

  private final Predicate<String> counts;
  private final Map<FeatureGroup, Map<String, Long>> keys = new EnumMap<>(FeatureGroup.class);
  private final Set<String> features = new HashSet<>();
  private final SplittableRandom random = new SplittableRandom(0);
  private final boolean traces;
  private long sum;

  /** Takes which features count, and whether traces do. */
  Fingerprints(Predicate<String> counts, boolean traces) {
    this.traces = traces;
    this.counts = counts;
  }

  long of(Input sample) {
    sum = 0;
    for (FeatureGroup group : FeatureGroup.values()) {
      Map<String, Long> known = keys.computeIfAbsent(group, g -> new HashMap<>());
      group.read(
          sample,
          (name, value) -> {
            long key = known.computeIfAbsent(name, n -> newKey(group.qualify(n)));
            // A generator's first output is a well-mixed function of its seed.
            sum +=
                key == IGNORED
                    ? 0
                    : new SplittableRandom(key ^ Double.doubleToLongBits(value)).nextLong();
          });
    }
    if (traces || sample.facet(Trace.class).isEmpty()) {
      sample
          .facets()
          .forEach(
              (type, facet) ->
                  sum +=
                      Intake.isFromPlugin(type)
                          ? new SplittableRandom(facet.hashCode()).nextLong()
                          : 0);
    }
    if (traces) {
      sample
          .facet(Trace.class)
          .ifPresent(trace -> trace.forEachStep(step -> step.events().forEach(this::add)));
    }
    return sum;
  }

  /** The order of events counts. */
  private void add(Event event) {
    sum =
        new SplittableRandom(sum + event.name().hashCode()).nextLong()
            ^ Double.doubleToLongBits(event.amount());
  }

  /** The features that count, of those seen so far. */
  Set<String> features() {
    return Set.copyOf(features);
  }

  private long newKey(String feature) {
    if (!counts.test(feature)) {
      return IGNORED;
    }
    features.add(feature);
    return random.nextLong() | 1;
  }
}
