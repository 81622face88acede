package amd.lib.ort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BatcherTest {
  @Test
  @Timeout(60)
  void callsThatWaitTogetherRunTogetherAndEachGetsItsOwnAnswer() throws Exception {
    CompletableFuture<Void> open = new CompletableFuture<>();
    List<Integer> sizes = new ArrayList<>();
    Batcher<Integer, Integer> batcher =
        new Batcher<>(
            4,
            inputs -> {
              open.join();
              sizes.add(inputs.size());
              return inputs.stream().map(input -> -input).toList();
            });
    List<FutureTask<Integer>> calls = new ArrayList<>();
    for (int i = 0; i < 7; i++) {
      int input = i;
      calls.add(new FutureTask<>(() -> batcher.call(input)));
      Thread thread = new Thread(calls.get(i));
      thread.start();
      while (thread.getState() != (i == 0 ? Thread.State.WAITING : Thread.State.BLOCKED)) {
        Thread.onSpinWait();
      }
    }

    open.complete(null);

    for (int i = 0; i < 7; i++) {
      assertThat(calls.get(i).get()).isEqualTo(-i);
    }
    assertThat(sizes).containsExactly(1, 4, 2);
  }
}
