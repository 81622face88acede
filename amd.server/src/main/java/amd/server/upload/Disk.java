package amd.server.upload;

import amd.server.wire.Refusal;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Hands out the free space of the home's disk, and keeps some back for the database. It is
 * thread-safe.
 */
public final class Disk {
  /** An upload of unknown length claims this much at a time. */
  private static final long STEP_BYTES = 1 << 20;

  private final LongSupplier usable;
  private final long reserve;
  private final AtomicLong promised = new AtomicLong();

  /** Takes what tells the free bytes, and how many must stay free. */
  public Disk(LongSupplier usable, long reserve) {
    this.usable = usable;
    this.reserve = reserve;
  }

  /** The bytes that no upload has claimed. It is negative when the reserve is touched. */
  public long spare() {
    return usable.getAsLong() - promised.get() - reserve;
  }

  /** Claims room for an upload, given its length if that is known. It refuses if there is none. */
  public Claim claim(long bytes) {
    Claim claim = new Claim();
    claim.extend(bytes > 0 ? bytes : STEP_BYTES);
    return claim;
  }

  /** Room for one upload. It belongs to one thread at a time. */
  public final class Claim implements AutoCloseable {
    private long left;

    private Claim() {}

    private void extend(long bytes) {
      if (usable.getAsLong() - promised.addAndGet(bytes) < reserve) {
        promised.addAndGet(-bytes);
        throw Refusal.Status.INSUFFICIENT_STORAGE.because(
            "the server's disk has no room for this upload, beside server.reserveMegabytes");
      }
      left += bytes;
    }

    /** Takes bytes that are about to be written. It refuses if there is no room for them. */
    public void use(long bytes) {
      if (bytes > left) {
        extend(Math.max(bytes, STEP_BYTES));
      }
      left -= bytes;
      promised.addAndGet(-bytes);
    }

    @Override
    public void close() {
      promised.addAndGet(-left);
      left = 0;
    }
  }
}
