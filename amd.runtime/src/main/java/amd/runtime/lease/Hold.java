package amd.runtime.lease;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps something alive for several threads. It is let go when the last of them closes its share.
 */
public final class Hold implements AutoCloseable {
  private final AtomicInteger holders = new AtomicInteger(1);
  private final Runnable release;

  public Hold(Runnable release) {
    this.release = release;
  }

  /** Adds a holder, who must close it once. The caller is one already. */
  public Hold share() {
    holders.incrementAndGet();
    return this;
  }

  @Override
  public void close() {
    if (holders.decrementAndGet() == 0) {
      release.run();
    }
  }
}
