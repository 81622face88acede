package amd.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** The CPU time of the calling thread. */
final class Stopwatch {
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  private Stopwatch() {}

  static long nanos() {
    return CLOCK.getCurrentThreadCpuTime();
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
