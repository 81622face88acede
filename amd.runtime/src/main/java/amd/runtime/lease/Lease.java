package amd.runtime.lease;

/**
 * Keeps the services in a value alive until it is closed. It belongs to one thread at a time.
 *
 * @param <T> the value
 */
public final class Lease<T> implements AutoCloseable {
  private final T value;
  private final Runnable release;
  private boolean closed;

  Lease(T value, Runnable release) {
    this.value = value;
    this.release = release;
  }

  /** The value, which is not to be used after {@link #close}. */
  public T get() {
    return value;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      release.run();
    }
  }
}
