package amd.runtime.serve;

import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Makes the runtime's threads, none of which keeps a JVM alive. */
public final class Threads {
  private static final long STOP_SECONDS = 5;

  private Threads() {}

  /**
   * Threads with a name. They inherit no class loader, which would pin the bundle of their maker.
   */
  public static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      thread.setContextClassLoader(null);
      return thread;
    };
  }

  /**
   * Interrupts a pool's threads, and gives them a moment to end. It returns the tasks that never
   * ran.
   */
  public static List<Runnable> stop(ExecutorService pool) {
    List<Runnable> waiting = pool.shutdownNow();
    finish(pool);
    return waiting;
  }

  /** Gives a pool's tasks a moment to end by themselves. */
  public static void finish(ExecutorService pool) {
    pool.shutdown();
    try {
      pool.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
