package amd.extract.trace;

import amd.api.sample.Feed;
import amd.api.sample.Step;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a feed. A thread of its own does the blocking reads, so that the reader can act on a
 * silence: a payload is often the last thing that an app does.
 */
final class LiveInput extends InputStream {
  /** A silence this long means that the step is over, with room for a slow pipe. */
  private static final long SILENCE_MILLIS = Step.MILLIS + 400;

  /** How often a file is asked whether it has grown. */
  private static final long POLL_MILLIS = 50;

  private static final int CHUNK_BYTES = 1 << 16;
  private static final int CHUNKS_AHEAD = 4;

  private final Feed feed;
  private final Runnable onSilence;
  private final BooleanSupplier over;
  private final BlockingQueue<Chunk> chunks = new ArrayBlockingQueue<>(CHUNKS_AHEAD);
  private final Thread pump = new Thread(this::pump, "amd-feed");
  private ByteBuffer current = ByteBuffer.allocate(0);
  private boolean ended;

  /** Some bytes. None mean the end, which a failure may have caused. */
  private record Chunk(ByteBuffer bytes, Optional<IOException> failure) {}

  /** Takes what to do in each silence, and a test of whether a growing feed has ended in it. */
  LiveInput(Feed feed, Runnable onSilence, BooleanSupplier over) {
    this.feed = feed;
    this.onSilence = onSilence;
    this.over = over;
    pump.setDaemon(true);
    pump.start();
  }

  private void pump() {
    try {
      Optional<IOException> failure = Optional.empty();
      try {
        copy();
      } catch (IOException e) {
        failure = Optional.of(e);
      }
      chunks.put(new Chunk(ByteBuffer.allocate(0), failure));
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void copy() throws IOException, InterruptedException {
    byte[] buffer = new byte[CHUNK_BYTES];
    for (int read = 0; read >= 0 || feed.growing(); read = feed.bytes().read(buffer)) {
      if (read > 0) {
        chunks.put(new Chunk(ByteBuffer.wrap(Arrays.copyOf(buffer, read)), Optional.empty()));
      } else if (read < 0) {
        Thread.sleep(POLL_MILLIS);
      }
    }
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(current.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  private boolean fill() throws IOException {
    Duration silence = Duration.ZERO;
    while (!current.hasRemaining() && !ended) {
      Chunk next = poll();
      if (next == null) {
        onSilence.run();
        silence = silence.plusMillis(SILENCE_MILLIS);
        ended =
            (feed.growing() && over.getAsBoolean())
                || (feed.patience().isPresent() && silence.compareTo(feed.patience().get()) >= 0);
      } else {
        current = next.bytes();
        ended = !current.hasRemaining();
        if (next.failure().isPresent()) {
          throw next.failure().get();
        }
      }
    }
    return current.hasRemaining();
  }

  private @Nullable Chunk poll() throws InterruptedIOException {
    try {
      return chunks.poll(SILENCE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the watch was interrupted");
    }
  }

  @Override
  public void close() {
    pump.interrupt();
  }
}
