package amd.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;

/**
 * The CPU time of all Java threads, since a scan may move to a worker. The JIT's and the
 * collector's are left out.
 */
final class Stopwatch {
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  private Stopwatch() {}

  static long nanos() {
    return Arrays.stream(CLOCK.getAllThreadIds())
        .map(CLOCK::getThreadCpuTime)
        .filter(nanos -> nanos > 0)
        .sum();
  }

  /** The time of the fastest of some rounds. */
  static long bestNanos(int rounds, Runnable round) {
    long best = Long.MAX_VALUE;
    for (int i = 0; i < rounds; i++) {
      long start = nanos();
      round.run();
      best = Math.min(best, nanos() - start);
    }
    return best;
  }
}
