package amd.server;

import amd.server.queue.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Runs the server's recurring work. A failure is told once, and the chore runs again at its next
 * time.
 */
final class Chores implements AutoCloseable {
  /** So that the policy is watched while facts are extracted. */
  private static final int THREADS = 2;

  private final ScheduledExecutorService clock =
      Executors.newScheduledThreadPool(THREADS, Daemons.named("amd-chores"));
  private final Consumer<String> troubles;

  interface Chore {
    void run() throws IOException;
  }

  Chores(Consumer<String> troubles) {
    this.troubles = troubles;
  }

  void once(Chore chore) {
    clock.execute(guarded(chore));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It catches its failures, and ends with the clock.
  void every(Duration pause, Chore chore) {
    clock.scheduleWithFixedDelay(guarded(chore), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  private Runnable guarded(Chore chore) {
    AtomicReference<String> lastTold = new AtomicReference<>("");
    return () -> {
      try {
        chore.run();
        lastTold.set("");
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        String cause = Objects.toString(e.getMessage(), e.toString());
        if (!cause.equals(lastTold.getAndSet(cause)) && !clock.isShutdown()) {
          troubles.accept(cause);
        }
      }
    };
  }

  @Override
  public void close() {
    clock.shutdownNow();
    try {
      clock.awaitTermination(1, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
