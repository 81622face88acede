package amd.runtime.serve;

import amd.api.sample.Extractor;
import amd.api.sample.Input;
import amd.api.sample.InputReader;
import amd.api.sample.Inspection;
import amd.api.scan.Report;
import amd.api.scan.Sandbox;
import amd.api.scan.ScanRequest;
import amd.api.stage.Moment;
import amd.runtime.inspect.Extractors;
import amd.runtime.inspect.LazyInspection;
import amd.runtime.scan.Attempt;
import amd.runtime.scan.Pipeline;
import amd.runtime.scan.Provided;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** All that one arm scans with, best first. It is immutable. */
public final class Lineup {
  private final List<Provided<?>> all;
  private final Pipeline pipeline;
  private final Extractors extractors;
  private final List<InputReader> readers;
  private final List<Sandbox> sandboxes;
  private final boolean builtIn;

  public Lineup(List<Provided<?>> all) {
    this.all = List.copyOf(all);
    pipeline = new Pipeline(all);
    extractors =
        new Extractors(
            services(Extractor.class).stream().<Extractor<?>>map(extractor -> extractor).toList());
    readers = services(InputReader.class);
    sandboxes = services(Sandbox.class);
    builtIn = all.stream().allMatch(each -> each.origin().builtIn());
  }

  /** This lineup, with services that outrank all of its own. */
  public Lineup ledBy(List<Provided<?>> leaders) {
    return leaders.isEmpty()
        ? this
        : new Lineup(Stream.concat(leaders.stream(), all.stream()).toList());
  }

  /** Everything in it. */
  public List<Provided<?>> all() {
    return all;
  }

  /** Those of one type. */
  public <S> List<S> services(Class<S> type) {
    return Provided.ofType(type, all).stream().map(Provided::service).toList();
  }

  /** Opens an input with its extractors. */
  public Inspection open(Input input, Runnable onClose) {
    return new LazyInspection(input, extractors, onClose);
  }

  /** Scans on the calling thread. */
  public Report scan(ScanRequest request, Consumer<Moment> moments, Attempt attempt) {
    try (attempt;
        Inspection sample = open(request.input(), () -> {})) {
      return pipeline.scan(request, sample, moments, attempt);
    }
  }

  List<InputReader> readers() {
    return readers;
  }

  Pipeline pipeline() {
    return pipeline;
  }

  boolean isBuiltIn() {
    return builtIn;
  }

  /** The best sandbox that is set up to run apps. */
  Optional<Sandbox> sandbox() {
    for (Sandbox sandbox : sandboxes) {
      if (sandbox.isEnabled()) {
        return Optional.of(sandbox);
      }
    }
    return Optional.empty();
  }
}
