package amd.runtime.deploy;

import amd.runtime.lease.Hold;
import amd.runtime.scan.Provided;
import amd.runtime.serve.ModelsFolder;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A version that is ready to scan. Closing it takes apart all that loading it set up. */
final class Loaded {
  private final List<Provided<?>> services = new ArrayList<>();
  private final List<Provided<?>> models = new ArrayList<>();
  private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();
  private final Hold hold = new Hold(this::takeApart);

  /** What it offers, best first. */
  List<Provided<?>> services() {
    return services;
  }

  /** Adds what was loaded from model files, before all else. */
  void addModels(List<Provided<?>> more) {
    models.addAll(more);
    services.addAll(0, more);
    owns(() -> ModelsFolder.close(more));
  }

  /** Whether it has a model in place of one that comes packed in a plugin, in any build of that. */
  boolean replaces(Provided<?> service) {
    return !service.origin().builtIn()
        && models.stream()
            .anyMatch(
                model ->
                    model.type() == service.type()
                        && model.name().equals(service.name())
                        && model.origin().bundle().equals(service.origin().bundle()));
  }

  boolean isModel(Provided<?> service) {
    return models.contains(service);
  }

  /** Adds something to close, before all that was added earlier. */
  void owns(AutoCloseable part) {
    parts.push(part);
  }

  /** Keeps another version's code alive, as a model needs that of its loader. */
  void needs(Loaded other) {
    owns(other.hold.share());
  }

  void close() {
    hold.close();
  }

  private void takeApart() {
    for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
      try {
        part.close();
      } catch (Exception | LinkageError e) {
        System.getLogger(Loaded.class.getName())
            .log(System.Logger.Level.WARNING, "a retired plugin did not close: " + e);
      }
    }
  }
}
