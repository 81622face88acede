package amd.runtime.compare;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Named counters, which are stored as they are. They belong to one thread at a time. */
final class Counts {
  /** Times are counted in buckets, of which this many double the time. */
  private static final int BUCKETS_PER_DOUBLING = 4;

  /** Up to about 70 minutes. */
  private static final int BUCKETS = 32 * BUCKETS_PER_DOUBLING;

  final Map<String, Long> values = new HashMap<>();

  void add(String name, boolean happened) {
    if (happened) {
      values.merge(name, 1L, Long::sum);
    }
  }

  long get(String name) {
    return values.getOrDefault(name, 0L);
  }

  void addTime(String name, long micros) {
    add(
        name
            + "."
            + Math.min(
                BUCKETS - 1,
                Math.round(
                    BUCKETS_PER_DOUBLING * Math.log((double) Math.max(1, micros)) / Math.log(2))),
        true);
  }

  /** The time that a share of the counted ones do not pass. */
  long quantile(String name, double share) {
    long[] buckets =
        IntStream.range(0, BUCKETS).mapToLong(bucket -> get(name + "." + bucket)).toArray();
    double wanted = share * Arrays.stream(buckets).sum();
    int bucket = 0;
    for (long reached = buckets[0]; reached < wanted; reached += buckets[bucket]) {
      bucket++;
    }
    return wanted == 0 ? 0 : Math.round(Math.pow(2, (double) bucket / BUCKETS_PER_DOUBLING));
  }
}
