package amd.runtime.lease;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The current one of a series of immutable values, and the leases on all of them. Taking a lease
 * never blocks.
 *
 * @param <T> the value
 */
public final class Snapshots<T> {
  /**
   * Replaced snapshots that may still be leased. Each takes itself out, so that none pins old code.
   */
  private final Set<Snapshot<T>> retired = ConcurrentHashMap.newKeySet();

  private volatile Snapshot<T> current;

  public Snapshots(T first) {
    current = new Snapshot<>(first, retired);
  }

  /** Leases the current value. */
  public Lease<T> lease() {
    while (true) {
      Snapshot<T> snapshot = current;
      if (snapshot.holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
        return new Lease<>(snapshot.value, snapshot::release);
      }
    }
  }

  /** Makes new leases see a changed value. */
  public synchronized void update(UnaryOperator<T> change) {
    Snapshot<T> old = current;
    current = new Snapshot<>(change.apply(old.value), retired);
    retired.add(old);
    old.release();
  }

  /** Completes when those of the earlier values that matter are no longer leased. */
  public synchronized CompletableFuture<Void> drained(Predicate<T> matters) {
    return CompletableFuture.allOf(
        retired.stream()
            .filter(snapshot -> matters.test(snapshot.value))
            .map(snapshot -> snapshot.drained)
            .toArray(CompletableFuture<?>[]::new));
  }

  private static final class Snapshot<T> {
    final T value;
    final CompletableFuture<Boolean> drained = new CompletableFuture<>();

    /** Its leases, and one more while it is current. Once zero, it stays zero. */
    final AtomicInteger holders = new AtomicInteger(1);

    private final Set<Snapshot<T>> retired;

    Snapshot(T value, Set<Snapshot<T>> retired) {
      this.value = value;
      this.retired = retired;
    }

    void release() {
      if (holders.decrementAndGet() == 0) {
        retired.remove(this);
        drained.complete(true);
      }
    }
  }
}
