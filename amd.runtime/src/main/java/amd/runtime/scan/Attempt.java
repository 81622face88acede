package amd.runtime.scan;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** One try at a scan, which tells a waiting thread whose turn it is. It is thread-safe. */
public final class Attempt implements AutoCloseable {
  private final Set<Provided<?>> overdue;
  private Optional<Provided<?>> current = Optional.empty();
  private long since = System.nanoTime();
  private boolean abandoned;
  private boolean ended;

  /** Takes the stages that ran out of time in earlier tries, which are not called again. */
  public Attempt(Set<Provided<?>> overdue) {
    this.overdue = Set.copyOf(overdue);
  }

  boolean isOverdue(Provided<?> service) {
    return overdue.contains(service);
  }

  /** Starts a service's turn. */
  synchronized void enter(Provided<?> service) {
    if (abandoned) {
      throw new CancellationException();
    }
    current = Optional.of(service);
    since = System.nanoTime();
  }

  /**
   * How long the present turn has taken. The clock is read under the lock, so it is never negative.
   */
  public synchronized long turnNanos() {
    return System.nanoTime() - since;
  }

  /** Gives up on it, and returns whose turn it was. None means that the input was being opened. */
  public synchronized Optional<Provided<?>> abandon() {
    abandoned = true;
    if (!ended) {
      current.ifPresent(service -> service.health().abandon(this));
    }
    return current;
  }

  @Override
  public synchronized void close() {
    ended = true;
    if (abandoned) {
      current.ifPresent(service -> service.health().end(this));
    }
  }
}
