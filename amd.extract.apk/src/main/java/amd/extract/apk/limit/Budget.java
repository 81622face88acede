package amd.extract.apk.limit;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The memory and the temporary disk that all scans in flight share. A scan waits for room, so that
 * its neighbours cannot change its verdict. The oldest holder never waits, so that no two can wait
 * for each other; twice the limit is therefore the most that is ever held. It is thread-safe.
 */
public final class Budget {
  /** By thread, since a scan opens its parts on its own. The oldest comes first. */
  private final Map<Thread, Map<Limit, Long>> holders = new LinkedHashMap<>();

  /** What was taken. It is closed once. */
  public interface Share extends Closeable {
    @Override
    void close();
  }

  /**
   * Takes bytes of {@code MEMORY} or {@code TEMPORARY}. It refuses what one scan alone may not
   * have.
   */
  synchronized Share take(Limits limits, Limit resource, long bytes, String subject)
      throws IOException {
    Thread holder = Thread.currentThread();
    limits.require(resource, bytes, subject);
    limits.require(
        resource,
        holders.getOrDefault(holder, Map.of()).getOrDefault(resource, 0L) + bytes,
        subject);
    if (bytes == 0) {
      return () -> {};
    }
    holders.computeIfAbsent(holder, thread -> new EnumMap<>(Limit.class));
    try {
      while (!holder.equals(holders.keySet().iterator().next())
          && held(resource) + bytes > limits.get(resource)) {
        wait();
        // A share that another thread has closed meanwhile may have been this one's last.
        holders.computeIfAbsent(holder, thread -> new EnumMap<>(Limit.class));
      }
    } catch (InterruptedException e) {
      change(holder, resource, 0);
      holder.interrupt();
      throw new InterruptedIOException("the scan was interrupted while it waited for room");
    }
    change(holder, resource, bytes);
    return () -> change(holder, resource, -bytes);
  }

  synchronized long held(Limit resource) {
    long sum = 0;
    for (Map<Limit, Long> own : holders.values()) {
      sum += own.getOrDefault(resource, 0L);
    }
    return sum;
  }

  private synchronized void change(Thread holder, Limit resource, long bytes) {
    Map<Limit, Long> own = holders.computeIfAbsent(holder, thread -> new EnumMap<>(Limit.class));
    own.merge(resource, bytes, Long::sum);
    own.remove(resource, 0L);
    if (own.isEmpty()) {
      holders.remove(holder);
    }
    notifyAll();
  }
}
