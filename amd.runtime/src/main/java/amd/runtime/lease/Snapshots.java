package amd.runtime.lease;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/**
 * The current one of a series of immutable values, and the leases on all of them. Taking a lease
 * never blocks.
 *
 * @param <T> the value
 */
public final class Snapshots<T> {
  /** Replaced snapshots that may still be leased. Guarded by {@code this}. */
  private final List<Snapshot<T>> retired = new ArrayList<>();

  private volatile Snapshot<T> current;

  public Snapshots(T first) {
    current = new Snapshot<>(first);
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
    current = new Snapshot<>(change.apply(old.value));
    retired.add(old);
    old.release();
    retired.removeIf(snapshot -> snapshot.drained.isDone());
  }

  /** As {@link #update}, and returns only when no earlier value is leased any more. */
  public void updateAndDrain(UnaryOperator<T> change) {
    List<Snapshot<T>> earlier;
    synchronized (this) {
      update(change);
      earlier = List.copyOf(retired);
    }
    earlier.forEach(snapshot -> snapshot.drained.join());
  }

  private static final class Snapshot<T> {
    final T value;
    final CompletableFuture<Boolean> drained = new CompletableFuture<>();

    /** Its leases, and one more while it is current. Once zero, it stays zero. */
    final AtomicInteger holders = new AtomicInteger(1);

    Snapshot(T value) {
      this.value = value;
    }

    void release() {
      if (holders.decrementAndGet() == 0) {
        drained.complete(true);
      }
    }
  }
}
