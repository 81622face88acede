package amd.explain;

import static java.util.Objects.requireNonNull;

import amd.api.sample.ApiCalls;
import amd.api.sample.Code;
import amd.api.sample.Columns;
import amd.api.sample.Divisible;
import amd.api.sample.Manifest;
import amd.api.sample.Packaging;
import amd.api.sample.Sample;
import amd.api.sample.Signers;
import amd.api.sample.Trace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What can be taken out of a sample. A name that is taken out is absent from the app; anything else
 * is then not observed. With all taken out, the baseline is left: an app that lists and calls
 * nothing.
 */
final class Parts {
  private static final Map<String, Class<?>> WHOLE_FACETS =
      new TreeMap<>(
          Map.of(
              "code",
              Code.class,
              "packaging",
              Packaging.class,
              "recording",
              Trace.class,
              "signers",
              Signers.class));

  private final Sample sample;
  private final List<String> names = new ArrayList<>();

  /** For each facet, what is left of it when only some parts are kept. */
  private final Map<Class<?>, Function<BitSet, Optional<?>>> remains = new HashMap<>();

  /** Takes the facets that the stages read, so that no other is extracted. */
  Parts(Sample sample, Set<Class<?>> read) {
    this.sample = sample;
    facet(Manifest.class, read).ifPresent(this::addManifest);
    read.stream().sorted(Comparator.comparing(Class::getName)).forEachOrdered(this::addIfDivisible);
    facet(ApiCalls.class, read)
        .ifPresent(
            calls -> {
              Function<BitSet, Set<String>> methods = addNames("api:", calls.methods());
              remains.put(ApiCalls.class, kept -> Optional.of(new ApiCalls(methods.apply(kept))));
            });
    facet(Columns.class, read)
        .ifPresent(
            columns -> {
              Function<BitSet, Set<String>> headers =
                  addNames("column:", columns.values().keySet());
              remains.put(
                  Columns.class,
                  kept ->
                      Optional.of(
                          new Columns(
                              headers.apply(kept).stream()
                                  .collect(
                                      Collectors.toMap(
                                          Function.identity(),
                                          header ->
                                              requireNonNull(columns.values().get(header)))))));
            });
    WHOLE_FACETS.forEach(
        (name, type) ->
            facet(type, read)
                .ifPresent(
                    facet -> {
                      int part = add(name);
                      remains.put(
                          type, kept -> kept.get(part) ? Optional.of(facet) : Optional.empty());
                    }));
  }

  List<String> names() {
    return names;
  }

  Sample keeping(BitSet kept) {
    Map<Class<?>, Optional<?>> facets = new HashMap<>();
    remains.forEach((type, rest) -> facets.put(type, rest.apply(kept)));
    return new View(sample, facets);
  }

  private <F> Optional<F> facet(Class<F> type, Set<Class<?>> read) {
    return read.contains(type) ? sample.facet(type) : Optional.empty();
  }

  private void addIfDivisible(Class<?> type) {
    if (sample.facet(type).orElse(null) instanceof Divisible<?> whole) {
      int first = names.size();
      names.addAll(whole.parts());
      int end = names.size();
      remains.put(type, kept -> Optional.of(whole.keeping(kept.get(first, end))));
    }
  }

  private void addManifest(Manifest whole) {
    Function<BitSet, Set<String>> permissions =
        addNames("permission:", whole.permissions().orElse(Set.of()));
    Function<BitSet, Set<String>> actions = addNames("action:", whole.actions().orElse(Set.of()));
    Function<BitSet, Set<String>> categories =
        addNames("category:", whole.categories().orElse(Set.of()));
    int name = add("package");
    int shape = add("manifest");
    Manifest bare = Manifest.of(Optional.empty(), Optional.empty());
    remains.put(
        Manifest.class,
        kept -> {
          Manifest rest = kept.get(shape) ? whole : bare;
          return Optional.of(
              new Manifest(
                  whole.packageName().filter(observed -> kept.get(name)),
                  rest.versionCode(),
                  rest.minSdk(),
                  rest.targetSdk(),
                  whole.permissions().map(observed -> permissions.apply(kept)),
                  whole.actions().map(observed -> actions.apply(kept)),
                  whole.categories().map(observed -> categories.apply(kept)),
                  rest.componentCounts(),
                  rest.components()));
        });
  }

  private Function<BitSet, Set<String>> addNames(String prefix, Set<String> all) {
    List<String> sorted = all.stream().sorted().toList();
    int first = names.size();
    sorted.forEach(name -> add(prefix + name));
    return kept ->
        Set.of(
            kept.get(first, first + sorted.size()).stream()
                .mapToObj(sorted::get)
                .toArray(String[]::new));
  }

  private int add(String name) {
    names.add(name);
    return names.size() - 1;
  }
}
