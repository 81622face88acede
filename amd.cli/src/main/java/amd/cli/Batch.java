package amd.cli;

import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspector;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works on the inputs under some paths in parallel, and hands over the results in the order of the
 * inputs. Only a few are in flight at a time, so memory does not grow with a facts file.
 *
 * @param <R> the result for one input
 */
final class Batch<R> {
  /** Enough to keep the threads busy behind one slow app. */
  private static final int IN_FLIGHT_PER_THREAD = 32;

  /** A facts record takes less time than waking a thread, so those of one file go in tasks. */
  private static final int INPUTS_PER_TASK = 16;

  private static final int MAX_THREADS = 1024;

  private final Environment environment;
  private final Predicate<Input> wanted;
  private final Function<Input, R> work;
  private final Consumer<R> results;
  private final Queue<Pending<R>> inFlight = new ArrayDeque<>();
  private int files;
  private int submitted;
  private int delivered;
  private int skipped;
  private boolean outputFailed;

  private record Pending<R>(CompletableFuture<List<R>> results, int filesBefore) {}

  /** A file, and whether the user named it. A named file is never skipped. */
  private record Listed(Found found, boolean named) {}

  /** Takes which inputs count. A file of others is treated as one that holds none. */
  Batch(
      Environment environment,
      Predicate<Input> wanted,
      Function<Input, R> work,
      Consumer<R> results) {
    this.wanted = wanted;
    this.environment = environment;
    this.work = work;
    this.results = results;
  }

  void run(BatchOptions options) throws IOException {
    if (options.threads < 1 || options.threads > MAX_THREADS) {
      throw new IllegalArgumentException("--threads must be from 1 to " + MAX_THREADS);
    }
    Inspector inspector = environment.service(Inspector.class);
    List<Listed> found =
        options.paths.stream()
            .flatMap(
                path ->
                    inspector.find(path).stream()
                        .map(each -> new Listed(each, each.file().equals(path))))
            .toList();
    files = found.size();
    environment.progress().showBar(0, files);
    ExecutorService pool = Executors.newFixedThreadPool(options.threads);
    try {
      for (int i = 0; i < files && !outputFailed; i++) {
        try (Stream<Input> stream = inspector.read(found.get(i).found()).orElseGet(Stream::empty)) {
          for (Iterator<Input> each = inputsOf(found.get(i), stream);
              each.hasNext() && !outputFailed; ) {
            List<Input> task = nextTask(each);
            submitted += task.size();
            inFlight.add(
                new Pending<>(
                    CompletableFuture.supplyAsync(() -> task.stream().map(work).toList(), pool),
                    i));
            deliverDownTo(options.threads * IN_FLIGHT_PER_THREAD);
          }
        }
      }
      deliverDownTo(0);
    } finally {
      pool.shutdownNow();
    }
  }

  /** How many files were plainly none of our inputs. */
  int skipped() {
    return skipped;
  }

  /** Throws if there was nothing to work on, since that must not look like a clean result. */
  void requireInputs() throws IOException {
    if (submitted == 0) {
      throw new IOException(
          "found nothing to read" + (skipped > 0 ? " among " + skipped + " files" : ""));
    }
  }

  private Iterator<Input> inputsOf(Listed listed, Stream<Input> stream) {
    Iterator<Input> inputs = stream.filter(wanted).iterator();
    if (!inputs.hasNext() && listed.named()) {
      return List.of(Input.app(listed.found().file())).iterator();
    }
    skipped += inputs.hasNext() ? 0 : 1;
    return inputs;
  }

  private static List<Input> nextTask(Iterator<Input> inputs) {
    List<Input> task = new ArrayList<>();
    while (task.size() < INPUTS_PER_TASK && inputs.hasNext()) {
      task.add(inputs.next());
    }
    return task;
  }

  private void deliverDownTo(int inputs) {
    while (submitted - delivered > inputs && !outputFailed) {
      Pending<R> next = inFlight.remove();
      if (!next.results().isDone()) {
        // This flushes too, so that results show while we wait.
        outputFailed = environment.out().checkError();
        environment.progress().showBar(next.filesBefore(), files);
      }
      List<R> done = next.results().join();
      delivered += done.size();
      environment.progress().clear();
      done.forEach(results);
    }
  }
}
