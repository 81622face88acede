package amd.spark;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Deals units out to tasks: small ones by their hash, and large ones each to the task that has
 * least so far. A unit's task depends on nothing else, so a lost task that is done again gets the
 * same ones.
 */
final class Dealing extends Partitioner {
  /** A few seconds of work, against which starting a task costs little. */
  private static final long TASK_BYTES = 2L << 30;

  static final int TASKS_PER_CORE = 4;

  /** A unit with more than this share of a task's work is large. */
  private static final double LARGE = 1 / 16.0;

  private final int tasks;
  private final HashMap<String, Integer> large = new HashMap<>();

  /** Takes the source and the cost of each large unit. */
  Dealing(int tasks, Map<String, Long> costs) {
    this.tasks = tasks;
    long[] loads = new long[tasks];
    PriorityQueue<Integer> lightest =
        new PriorityQueue<>(Comparator.comparingLong(task -> loads[task]));
    IntStream.range(0, tasks).forEach(lightest::add);
    costs.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .forEachOrdered(
            unit -> {
              int task = lightest.remove();
              large.put(unit.getKey(), task);
              loads[task] += unit.getValue();
              lightest.add(task);
            });
  }

  static JavaRDD<Unit> deal(JavaRDD<Unit> units, long cost, int cores) {
    int tasks = (int) Math.max((long) TASKS_PER_CORE * cores, cost / TASK_BYTES);
    double least = LARGE * cost / tasks;
    Map<String, Long> large =
        units
            .filter(unit -> unit.cost() > least)
            .mapToPair(unit -> new Tuple2<>(unit.source(), unit.cost()))
            .collectAsMap();
    return units.keyBy(Unit::source).partitionBy(new Dealing(tasks, large)).values();
  }

  @Override
  public int numPartitions() {
    return tasks;
  }

  @Override
  public int getPartition(Object source) {
    return large.getOrDefault(source.toString(), Math.floorMod(source.hashCode(), tasks));
  }
}
