package amd.bench.rest;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Some threads that each repeat a task. */
final class Load {
  private Load() {}

  interface Task {
    /** Takes the thread's number, and that of this run among all. */
    void run(int thread, int run) throws IOException;
  }

  /** Runs whole rounds of so many runs for at least some time, and returns the runs in a second. */
  static double perSecond(int threads, int round, Duration time, Task task)
      throws InterruptedException, ExecutionException {
    AtomicInteger next = new AtomicInteger();
    AtomicInteger end = new AtomicInteger(Integer.MAX_VALUE);
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    long start = System.nanoTime();
    try {
      List<Future<?>> all = new ArrayList<>();
      for (int i = 0; i < threads; i++) {
        int thread = i;
        all.add(
            pool.submit(
                () -> {
                  for (int run = next.getAndIncrement();
                      run < end.get();
                      run = next.getAndIncrement()) {
                    task.run(thread, run);
                  }
                  return true;
                }));
      }
      Thread.sleep(time.toMillis());
      end.set((next.get() / round + 1) * round);
      for (Future<?> each : all) {
        each.get();
      }
    } finally {
      pool.shutdownNow();
    }
    return end.get() * 1e9 / (double) (System.nanoTime() - start);
  }
}
