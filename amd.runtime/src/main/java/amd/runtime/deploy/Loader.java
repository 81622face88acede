package amd.runtime.deploy;

import static java.util.Objects.requireNonNull;

import amd.api.rollout.Conformance;
import amd.api.sample.Extractor;
import amd.api.stage.Fusion;
import amd.api.stage.FusionLoader;
import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.runtime.config.RuntimeSettings;
import amd.runtime.lease.Lease;
import amd.runtime.scan.Provided;
import amd.runtime.serve.Lineup;
import amd.runtime.serve.ModelsFolder;
import amd.runtime.serve.Registry;
import amd.runtime.serve.Services;
import amd.runtime.serve.Threads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Makes a stored version ready to scan, or refuses it. Its code runs on other threads, within a
 * limit.
 */
final class Loader implements AutoCloseable {
  private final Registry registry;
  private final RuntimeSettings settings;
  private final Bundles bundles;
  private final Probes probes;
  private final ExecutorService workers = Executors.newCachedThreadPool(Threads.named("amd-load"));

  /** Apart from the others, since an interrupt would keep a bundle from being uninstalled. */
  private final ExecutorService retirers =
      Executors.newCachedThreadPool(Threads.named("amd-retire"));

  Loader(Registry registry, RuntimeSettings settings, Bundles bundles, Probes probes) {
    this.registry = registry;
    this.settings = settings;
    this.bundles = bundles;
    this.probes = probes;
  }

  /** Takes the version's folder, and the versions whose loaders its models may need. */
  Loaded load(Path folder, Collection<Loaded> others) throws IOException {
    Loaded loaded = new Loaded();
    List<Path> files = Candidate.list(folder);
    List<Provided<?>> loaders = new ArrayList<>();
    if (files.stream().anyMatch(Candidate::isModel)) {
      for (Loaded other : others.stream().filter(Loader::hasLoader).toList()) {
        loaded.needs(other);
        loaders.addAll(
            other.services().stream()
                .filter(each -> isLoader(each) || each.type() == Extractor.class)
                .toList());
      }
    }
    return withinLimit(
        stable -> {
          assemble(
              folder,
              files,
              new Lineup(Stream.concat(stable.all().stream(), loaders.stream()).toList()),
              loaded);
          return loaded;
        },
        loaded::close);
  }

  private static boolean hasLoader(Loaded version) {
    return version.services().stream().anyMatch(Loader::isLoader);
  }

  private static boolean isLoader(Provided<?> service) {
    return service.type() == ModelLoader.class || service.type() == FusionLoader.class;
  }

  private void assemble(Path folder, List<Path> files, Lineup stable, Loaded loaded)
      throws IOException {
    List<Path> jars = files.stream().filter(Candidate::isBundle).toList();
    for (Path jar : settings.trustedSigners().isEmpty() ? List.<Path>of() : jars) {
      Signatures.requireTrusted(jar, settings.trustedSigners());
    }
    bundles.load(jars, loaded);
    if (jars.isEmpty() || files.stream().anyMatch(Candidate::isModel)) {
      List<Provided<?>> models = ModelsFolder.load(folder, stable.ledBy(loaded.services()).all());
      loaded.addModels(models);
      loaded.services().addAll(extractorsFor(models, stable));
    }
    // Other plugins' stages stay out, or one that hangs could never be replaced.
    Lineup lineup =
        new Lineup(
                stable.all().stream()
                    .filter(
                        each ->
                            each.origin().builtIn()
                                || (each.type() != Stage.class && each.type() != Fusion.class))
                    .toList())
            .ledBy(loaded.services());
    probes.runExtractors(lineup, new Lineup(loaded.services()));
    probes.run(lineup);
  }

  /**
   * A model asks for the facets of its loader's build, which a newer build of that plugin cannot
   * make. So it takes that build's extractors along.
   */
  private static List<Provided<?>> extractorsFor(List<Provided<?>> models, Lineup stable) {
    return stable.all().stream()
        .filter(each -> each.type() == Extractor.class && !each.origin().builtIn())
        .filter(each -> models.stream().anyMatch(model -> model.origin().equals(each.origin())))
        .distinct()
        .toList();
  }

  /** Holds some stages against the rules, or else those that serve. */
  List<Conformance> check(Optional<Loaded> candidate) throws IOException {
    return withinLimit(
        stable -> {
          List<Provided<?>> checked = candidate.map(Loaded::services).orElse(stable.all());
          List<Conformance> results = new ArrayList<>();
          for (Provided<Stage> stage : Provided.ofType(Stage.class, checked)) {
            results.addAll(new Rules(stage, stable.ledBy(checked), probes.inputs()).check());
          }
          return results;
        },
        () -> {});
  }

  private interface Work<T> {
    T with(Lineup stable) throws IOException, InterruptedException;
  }

  /** Work that fails or is given up on cleans up after itself, whenever it ends. */
  private <T> T withinLimit(Work<T> work, Runnable cleanUp) throws IOException {
    CompletableFuture<T> result = new CompletableFuture<>();
    Future<?> running =
        workers.submit(
            () -> {
              try (Lease<Services> lease = registry.lease()) {
                if (!result.complete(work.with(lease.get().stable()))) {
                  throw new CancellationException();
                }
              } catch (Throwable failure) {
                Thread.interrupted();
                cleanUp.run();
                result.completeExceptionally(failure);
              }
            });
    try {
      return result.get(settings.loadLimit().toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      throw new IOException(
          cause instanceof IOException || cause instanceof IllegalArgumentException
              ? cause.getMessage()
              : cause.toString(),
          cause);
    } catch (TimeoutException | InterruptedException e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      if (result.cancel(false)) {
        running.cancel(true);
      } else if (!result.isCompletedExceptionally()) {
        return result.join();
      }
      throw new IOException(
          "it hangs: loading and probing it took longer than runtime.loadTimeoutSeconds", e);
    }
  }

  /** Closes a version once no scan uses it. */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing reports its own failures.
  void retire(Loaded loaded) {
    registry.drained(loaded.services()).thenRunAsync(loaded::close, retirers);
  }

  @Override
  public void close() {
    Threads.stop(workers);
    Threads.finish(retirers);
  }
}
