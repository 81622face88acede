package amd.runtime.inspect;

import amd.api.sample.Extractor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** The extractors of each type of facet, best first. It is immutable. */
public final class Extractors {
  private final Map<Class<?>, List<Extractor<?>>> byFacet = new HashMap<>();

  /** Takes them best first. One that is listed twice counts once. */
  public Extractors(List<? extends Extractor<?>> all) {
    for (Extractor<?> extractor : new LinkedHashSet<>(all)) {
      byFacet.computeIfAbsent(extractor.facet(), facet -> new ArrayList<>()).add(extractor);
    }
  }

  List<Extractor<?>> of(Class<?> facet) {
    return byFacet.getOrDefault(facet, List.of());
  }
}
