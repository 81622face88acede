package amd.bench;

import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.api.sample.Input;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.embed.Amd;
import java.io.IOException;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Usage: {@code Soak LIBRARY BUNDLE APP RECORDING}. Two threads scan through the embedding API
 * while a bundle is deployed and rolled back, 1,000 swaps in all. It prints latency, and memory
 * after each fifth of them.
 */
public final class Soak {
  private static final int SWAPS = 1000;
  private static final int THREADS = 2;
  private static final int STEADY_SECONDS = 10;

  /** A pause after each swap, so that both sides serve. */
  private static final int SERVE_MILLIS = 20;

  /** Scans are counted in buckets of this length, so that counting them takes no memory. */
  private static final int BUCKET_NANOS = 10_000;

  private final AtomicLongArray latencies = new AtomicLongArray(100_000);
  private final LongAdder failed = new LongAdder();
  private volatile boolean running = true;

  private Soak() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    try (Amd amd = Amd.start()) {
      amd.deployer().deploy(Path.of(args[0]), Traffic.all());
      ScanRequest request =
          new ScanRequest(
              Input.app(Path.of(args[2])).withRecordings(List.of(Path.of(args[3]))), true);
      new Soak().run(amd, request, amd.deployer().deploy(Path.of(args[1]), Traffic.all()));
    }
  }

  private void run(Amd amd, ScanRequest request, Deployment bundle)
      throws IOException, InterruptedException {
    List<Thread> threads =
        Stream.generate(() -> new Thread(() -> scan(amd, request))).limit(THREADS).toList();
    threads.forEach(Thread::start);
    for (String phase : List.of("warming up", "steady, deployed")) {
      TimeUnit.SECONDS.sleep(STEADY_SECONDS);
      report(phase);
    }
    amd.deployer().rollBack(bundle.name());
    for (String phase : List.of("warming up", "steady, rolled back")) {
      TimeUnit.SECONDS.sleep(STEADY_SECONDS);
      report(phase);
    }
    for (int swaps = 2; swaps <= SWAPS; swaps += 2) {
      amd.deployer().promote(bundle.id());
      Thread.sleep(SERVE_MILLIS);
      amd.deployer().rollBack(bundle.name());
      Thread.sleep(SERVE_MILLIS);
      if (swaps % (SWAPS / 5) == 0) {
        report("up to swap " + swaps);
      }
    }
    running = false;
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private void scan(Amd amd, ScanRequest request) {
    while (running) {
      long start = System.nanoTime();
      Report report = amd.scan(request);
      latencies.incrementAndGet(
          (int) Math.min(latencies.length() - 1, (System.nanoTime() - start) / BUCKET_NANOS));
      failed.add(
          report.problems().isEmpty()
                  && report.stages().stream().allMatch(stage -> stage.score().isPresent())
              ? 0
              : 1);
    }
  }

  /** The collection that it forces is left out of the next phase's latencies. */
  private void report(String phase) throws IOException, InterruptedException {
    long[] upTo = IntStream.range(0, latencies.length()).mapToLong(latencies::get).toArray();
    Arrays.parallelPrefix(upTo, Long::sum);
    long scans = upTo[upTo.length - 1];
    double p99 =
        (Arrays.stream(upTo).filter(count -> count < 0.99 * scans).count() + 1)
            * BUCKET_NANOS
            / 1e6;
    Thread.sleep(SERVE_MILLIS);
    ManagementFactory.getMemoryMXBean().gc();
    long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    long metaspace =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().equals("Metaspace"))
            .mapToLong(pool -> pool.getUsage().getUsed())
            .sum();
    long resident =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmRSS"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
            .sum();
    ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
    System.out.printf(
        Locale.ROOT,
        "%-20s %7d scans %d failed  p99 %5.2f ms  heap %3d MB  metaspace %4.1f MB  resident %4d MB  classes %d, unloaded %d%n",
        phase,
        scans,
        failed.sumThenReset(),
        p99,
        heap >> 20,
        metaspace / 1048576.0,
        resident >> 10,
        classes.getLoadedClassCount(),
        classes.getUnloadedClassCount());
    IntStream.range(0, latencies.length()).forEach(i -> latencies.set(i, 0));
  }
}
