package amd.api.sample;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A sample as it was found, before any extraction. It has only the facets that came with it; an
 * {@link Inspector} adds the rest.
 *
 * @param problems what went wrong while it was found or read
 */
public record Input(
    String name,
    Kind kind,
    Optional<Path> file,
    Map<Class<?>, Object> facets,
    List<Problem> problems)
    implements Sample {

  /** What an input is. */
  public enum Kind {
    APP,
    FACTS
  }

  public Input {
    facets = Map.copyOf(facets);
    problems = List.copyOf(problems);
  }

  /** An app in a file. The file is not touched until it is scanned. */
  public static Input app(Path file) {
    return new Input(file.toString(), Kind.APP, Optional.of(file), Map.of(), List.of());
  }

  /** Facts that were extracted elsewhere, each facet keyed by its class. */
  public static Input facts(String name, Collection<?> facets) {
    Map<Class<?>, Object> byType = new HashMap<>();
    facets.forEach(facet -> byType.put(facet.getClass(), facet));
    return new Input(name, Kind.FACTS, Optional.empty(), byType, List.of());
  }

  /** Something that should have been an input, and could not be read at all. */
  public static Input unreadable(String name, Kind kind, Problem problem) {
    return new Input(name, kind, Optional.empty(), Map.of(), List.of(problem));
  }

  /** This input with other problems. */
  public Input withProblems(List<Problem> problems) {
    return new Input(name, kind, file, facets, problems);
  }

  @Override
  public <F> Optional<F> facet(Class<F> type) {
    return Optional.ofNullable(type.cast(facets.get(type)));
  }
}
