package amd.runtime.scan;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The calls to one service that were given up on, and still run. It is thread-safe. */
public final class Health {
  /** Each such call holds a thread, an open app and a lease. */
  private static final int MAX_STUCK = 4;

  /** How long a call may take to notice its interrupt. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Map<Object, Long> abandoned = new ConcurrentHashMap<>();

  void abandon(Object call) {
    abandoned.put(call, System.nanoTime());
  }

  void end(Object call) {
    abandoned.remove(call);
  }

  /** Whether so many calls ignore their interrupts that the service must get no more. */
  public boolean isSuspended() {
    return abandoned.size() >= MAX_STUCK
        && abandoned.values().stream()
                .filter(since -> System.nanoTime() - since > GRACE_NANOS)
                .count()
            >= MAX_STUCK;
  }
}
