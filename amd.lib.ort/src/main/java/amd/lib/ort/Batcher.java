package amd.lib.ort;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/**
 * Joins the calls that threads make at the same time. Whoever finds the device free runs all that
 * wait, so no call is ever held back for others to come, and no thread is needed.
 *
 * @param <I> a call's input
 * @param <O> its output
 */
final class Batcher<I, O> {
  private final Queue<Map.Entry<I, CompletableFuture<O>>> waiting = new ConcurrentLinkedQueue<>();
  private final int maxBatch;
  private final Function<List<I>, List<O>> run;

  Batcher(int maxBatch, Function<List<I>, List<O>> run) {
    this.maxBatch = maxBatch;
    this.run = run;
  }

  O call(I input) {
    if (maxBatch == 1) {
      return run.apply(List.of(input)).get(0);
    }
    CompletableFuture<O> output = new CompletableFuture<>();
    waiting.add(Map.entry(input, output));
    synchronized (this) {
      while (!output.isDone()) {
        runBatch();
      }
    }
    return output.join();
  }

  private void runBatch() {
    List<Map.Entry<I, CompletableFuture<O>>> batch = new ArrayList<>();
    while (batch.size() < maxBatch && !waiting.isEmpty()) {
      batch.add(waiting.remove());
    }
    try {
      List<O> outputs = run.apply(batch.stream().map(Map.Entry::getKey).toList());
      for (int i = 0; i < batch.size(); i++) {
        batch.get(i).getValue().complete(outputs.get(i));
      }
    } catch (RuntimeException | Error e) {
      batch.forEach(call -> call.getValue().completeExceptionally(e));
    }
  }
}
