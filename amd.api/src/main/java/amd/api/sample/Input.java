package amd.api.sample;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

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
    FACTS,
    /** A recording without its app. */
    RECORDING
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

  /** A recording on its own. The file is not touched until it is scanned. */
  public static Input recording(Path file) {
    return new Input(file.toString(), Kind.RECORDING, Optional.empty(), Map.of(), List.of())
        .withRecordings(List.of(file));
  }

  /** A recording on its own that is still being made. */
  public static Input feed(String name, Feed feed) {
    return new Input(name, Kind.RECORDING, Optional.empty(), Map.of(Feed.class, feed), List.of());
  }

  /** Something that should have been an input, and could not be read at all. */
  public static Input unreadable(String name, Kind kind, Problem problem) {
    return new Input(name, kind, Optional.empty(), Map.of(), List.of(problem));
  }

  /** This input with a facet, in place of any that it had of that type. */
  public <F> Input with(Class<F> type, F facet) {
    Map<Class<?>, Object> all = new HashMap<>(facets);
    all.put(type, facet);
    return new Input(name, kind, file, all, problems);
  }

  /** This input with more recordings of the same run. A file that it has counts only once. */
  public Input withRecordings(List<Path> more) {
    if (more.isEmpty()) {
      return this;
    }
    Map<Path, Path> files = new LinkedHashMap<>();
    Stream.concat(recordings().stream(), more.stream())
        .forEachOrdered(path -> files.putIfAbsent(path.toAbsolutePath().normalize(), path));
    return with(Recordings.class, new Recordings(List.copyOf(files.values())));
  }

  /** The files of its recordings. */
  public List<Path> recordings() {
    return facet(Recordings.class).map(Recordings::files).orElse(List.of());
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
