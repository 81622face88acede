package amd.runtime.lease;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SnapshotsTest {
  @Test
  void aLeaseKeepsItsValueAndHoldsUpEveryLaterDrain() throws Exception {
    Snapshots<Integer> snapshots = new Snapshots<>(1);
    Lease<Integer> lease = snapshots.lease();
    snapshots.update(value -> 2);
    snapshots.update(value -> 3);
    assertThat(snapshots.drained(value -> value == 2)).isDone();
    Thread drain = new Thread(() -> snapshots.drained(value -> true).join());
    drain.start();
    while (drain.isAlive() && drain.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }

    assertThat(drain.isAlive()).isTrue();
    assertThat(lease.get()).isEqualTo(1);
    try (Lease<Integer> later = snapshots.lease()) {
      assertThat(later.get()).isEqualTo(3);
      lease.close();
      drain.join(60_000);
      assertThat(drain.isAlive()).isFalse();
    }
  }

  @Test
  void noLeaseEverHoldsAValueThatWasDrained() throws Exception {
    Snapshots<AtomicBoolean> snapshots = new Snapshots<>(new AtomicBoolean());
    AtomicBoolean stop = new AtomicBoolean();
    Supplier<Boolean> sawClosed =
        () -> {
          boolean closed = false;
          while (!stop.get()) {
            try (Lease<AtomicBoolean> lease = snapshots.lease()) {
              Thread.yield();
              closed |= lease.get().get();
            }
          }
          return closed;
        };
    List<CompletableFuture<Boolean>> readers =
        Stream.generate(
                () -> CompletableFuture.supplyAsync(sawClosed, task -> new Thread(task).start()))
            .limit(3)
            .toList();
    for (int i = 0; i < 2000; i++) {
      AtomicReference<AtomicBoolean> old = new AtomicReference<>();
      snapshots.update(
          value -> {
            old.set(value);
            return new AtomicBoolean();
          });
      snapshots.drained(value -> true).join();
      old.get().set(true);
    }
    stop.set(true);

    assertThat(readers).extracting(CompletableFuture::join).containsOnly(false);
  }
}
