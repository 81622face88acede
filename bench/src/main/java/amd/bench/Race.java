package amd.bench;

import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Times ways of doing some work in turns, so that a busy machine slows all alike. It prints each
 * one's best time, and its ratio to the first.
 */
final class Race {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final Map<String, Work> ways = new LinkedHashMap<>();
  private final String title;
  private final int repeats;
  private LongSupplier clock = Race::cpuNanos;

  interface Work {
    void run() throws Exception;
  }

  /** Takes how often a turn repeats the work. */
  Race(String title, int repeats) {
    this.title = title;
    this.repeats = repeats;
  }

  /**
   * The CPU time of all Java threads, since a scan may move to a worker. The JIT's and the
   * collector's are left out.
   */
  static long cpuNanos() {
    return Arrays.stream(THREADS.getAllThreadIds())
        .map(THREADS::getThreadCpuTime)
        .filter(nanos -> nanos > 0)
        .sum();
  }

  Race byTheWallClock() {
    clock = System::nanoTime;
    return this;
  }

  Race add(String name, Work way) {
    ways.put(name, way);
    return this;
  }

  /** A way that does the same with each of some inputs. */
  <T> Race add(String name, List<T> inputs, Each<T> way) {
    return add(
        name,
        () -> {
          for (T input : inputs) {
            way.accept(input);
          }
        });
  }

  interface Each<T> {
    void accept(T input) throws Exception;
  }

  /** Returns the microseconds of each way. */
  double[] run(int turns, PrintWriter out) {
    double[] best = new double[ways.size()];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    List<Work> all = List.copyOf(ways.values());
    for (int turn = 0; turn < turns; turn++) {
      Arrays.setAll(best, i -> Math.min(best[i], micros(all.get(i))));
    }
    out.println(title);
    int i = 0;
    for (String name : ways.keySet()) {
      boolean millis = best[0] >= 5000;
      out.printf(
          Locale.ROOT,
          "  %-46s %8.1f %s %7.2fx%n",
          name,
          millis ? best[i] / 1000 : best[i],
          millis ? "ms" : "us",
          best[i] / best[0]);
      i++;
    }
    out.flush();
    return best;
  }

  private double micros(Work work) {
    long start = clock.getAsLong();
    try {
      for (int i = 0; i < repeats; i++) {
        work.run();
      }
    } catch (Exception e) {
      throw new IllegalStateException(title + ": " + e, e);
    }
    return (double) (clock.getAsLong() - start) / 1000 / repeats;
  }
}
