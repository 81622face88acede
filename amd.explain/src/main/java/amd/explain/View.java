package amd.explain;

import amd.api.sample.Sample;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A sample with other facets. It notes which were asked for. */
final class View implements Sample {
  private final Sample sample;
  private final Map<Class<?>, Optional<?>> replaced;
  private final Set<Class<?>> asked = new HashSet<>();

  /** Takes the facets that differ; an empty one is not observed. */
  View(Sample sample, Map<Class<?>, Optional<?>> replaced) {
    this.sample = sample;
    this.replaced = replaced;
  }

  Set<Class<?>> asked() {
    return asked;
  }

  @Override
  public String name() {
    return sample.name();
  }

  @Override
  public Optional<Path> file() {
    return sample.file();
  }

  @Override
  public <F> Optional<F> facet(Class<F> type) {
    asked.add(type);
    Optional<?> other = replaced.get(type);
    return other == null ? sample.facet(type) : other.map(type::cast);
  }
}
