package amd.train.data;

import amd.api.internal.lab.Recipe;
import amd.api.sample.Sample;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What to take from a source.
 *
 * @param kept columns to learn from, although they give the label away
 * @param roles those that are to be trained or tested; none stands for all
 * @param facets those that plugins' trainers learn from
 */
public record Intake(
    Set<String> kept, Recipe.Categories categories, Set<String> roles, Set<Class<?>> facets) {
  /** The built-in facets and the usual labels. */
  public static Intake keeping(Set<String> kept) {
    return new Intake(kept, Recipe.Categories.NONE, Set.of(), Set.of());
  }

  boolean wantsAny(String... some) {
    return roles.isEmpty() || Stream.of(some).anyMatch(roles::contains);
  }

  /** Extracts the plugins' facets. */
  Map<Class<?>, Object> extract(Sample sample) {
    Map<Class<?>, Object> found = new HashMap<>();
    facets.forEach(type -> sample.facet(type).ifPresent(facet -> found.put(type, facet)));
    return found;
  }

  /** Whether a type of facet is a plugin's own. */
  static boolean isFromPlugin(Class<?> type) {
    return !type.getPackageName().equals(Sample.class.getPackageName());
  }
}
