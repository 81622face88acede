package amd.runtime.inspect;

import amd.api.sample.Extractor;
import amd.api.sample.Foreign;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Manifest;
import amd.api.sample.Nested;
import amd.api.sample.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A sample that runs each extractor at most once, and turns its failures into problems. */
public final class LazyInspection implements Inspection {
  private final Input input;
  private final Extractors extractors;
  private final Consumer<Inspection> onClose;
  private final Map<Class<?>, Optional<?>> extracted = new HashMap<>();
  private final Set<Problem> problems = new LinkedHashSet<>();

  /** Takes what to do once the extractors are no longer needed. */
  public LazyInspection(Input input, Extractors extractors, Runnable onClose) {
    this(input, extractors, closed -> onClose.run());
  }

  private LazyInspection(Input input, Extractors extractors, Consumer<Inspection> onClose) {
    this.input = input;
    this.extractors = extractors;
    this.onClose = onClose;
    problems.addAll(input.problems());
  }

  @Override
  public String name() {
    return input.name();
  }

  @Override
  public Optional<Path> file() {
    return input.file();
  }

  @Override
  public <F> Optional<F> facet(Class<F> type) {
    Optional<F> given = input.facet(type);
    if (given.isPresent()) {
      return given;
    }
    // Android reads an archive from its end, so an app can start like any other file.
    if (type == Foreign.class && facet(Manifest.class).isPresent()) {
      return Optional.empty();
    }
    // Marked first, so that extractors that ask for each other's facets cannot loop.
    Optional<?> facet = extracted.putIfAbsent(type, Optional.empty());
    if (facet == null) {
      facet = extract(type);
      extracted.put(type, facet);
    }
    return Optional.ofNullable(type.cast(facet.orElse(null)));
  }

  private Optional<?> extract(Class<?> type) {
    try {
      for (Extractor<?> extractor : extractors.of(type)) {
        Optional<?> facet = extractor.extract(this, this::note);
        if (facet.isPresent()) {
          return facet;
        }
      }
    } catch (IOException e) {
      note(Problem.of(e));
    } catch (OutOfMemoryError e) {
      problems.add(
          new Problem(
              Problem.LIMIT,
              "there is too little memory to read its "
                  + type.getSimpleName()
                  + "; give Java a larger heap"));
    } catch (RuntimeException | Error e) {
      problems.add(
          new Problem(
              Problem.UNREADABLE, "its " + type.getSimpleName() + " could not be read: " + e));
    }
    return Optional.empty();
  }

  private void note(Problem problem) {
    if (!problem.code().equals(Problem.NOT_AN_APP) || facet(Foreign.class).isEmpty()) {
      problems.add(problem);
    }
  }

  @Override
  public List<Problem> problems() {
    return List.copyOf(problems);
  }

  @Override
  public Inspection open(Nested.Part part) {
    return new LazyInspection(
        part.input(),
        extractors,
        closed -> closed.problems().forEach(problem -> problems.add(problem.in(closed.name()))));
  }

  @Override
  public void close() {
    for (Optional<?> facet : extracted.values()) {
      if (facet.orElse(null) instanceof AutoCloseable open) {
        try {
          open.close();
        } catch (Exception e) {
          problems.add(new Problem(Problem.UNREADABLE, "it could not be closed: " + e));
        }
      }
    }
    extracted.clear();
    onClose.accept(this);
  }
}
