package amd.runtime.sandbox;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While it is open, a JVM that is told to end interrupts this thread, and lets it clean up. */
final class ExitGuard implements AutoCloseable {
  /** Longer than a command's grace. */
  private static final long CLEANUP_SECONDS = 10;

  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Thread hook;

  ExitGuard() {
    Thread guarded = Thread.currentThread();
    hook =
        new Thread(
            () -> {
              guarded.interrupt();
              closed.completeOnTimeout(false, CLEANUP_SECONDS, TimeUnit.SECONDS).join();
            });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    closed.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyEnding) {
      // The hook is running, and has just been released.
    }
  }
}
