package amd.extract.trace.timeline;

import amd.api.sample.Step;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One recording on the common time axis. A failure ends it, and leaves the others to go on. */
final class Lane {
  private static final long STEP_MICROS = TimeUnit.MILLISECONDS.toMicros(Step.MILLIS);

  /** Entries may be this much out of order. Any further back, and the clock was set. */
  private static final long JITTER_MICROS = TimeUnit.SECONDS.toMicros(1);

  /** Every time zone is a whole number of these from UTC. */
  private static final long ZONE_MICROS = TimeUnit.MINUTES.toMicros(15);

  final Cursor cursor;
  private final Consumer<IOException> failures;
  private boolean open = true;
  private long offset;
  private long micros;

  Lane(Cursor cursor, Consumer<IOException> failures) {
    this.cursor = cursor;
    this.failures = failures;
  }

  /** Puts the first entry on an axis whose zero is the first entry of the anchor. */
  void align(Cursor anchor) {
    long lead = cursor.micros() - anchor.micros();
    if (cursor.clock().compareTo(Clock.ELAPSED) >= 0
        || anchor.clock().compareTo(Clock.ELAPSED) >= 0) {
      micros = 0;
    } else if (cursor.clock() != anchor.clock()) {
      micros = nearest(lead, ZONE_MICROS);
    } else {
      micros = cursor.clock() == Clock.EPOCH ? lead : nearest(lead, TimeUnit.DAYS.toMicros(1));
    }
    offset = micros - cursor.micros();
  }

  /** The shortest lead that differs from this one by whole periods. */
  private static long nearest(long lead, long period) {
    return Math.floorMod(lead + period / 2, period) - period / 2;
  }

  boolean advance() {
    try {
      open = cursor.advance();
    } catch (IOException e) {
      open = false;
      failures.accept(e);
    }
    long next = cursor.micros() + offset;
    if (next < micros - JITTER_MICROS) {
      offset += micros - next;
    }
    micros = Math.max(micros, next);
    return open;
  }

  boolean isOpen() {
    return open;
  }

  /** The number of the stretch of time that this entry falls in. */
  long slot() {
    return Math.floorDiv(micros, STEP_MICROS);
  }
}
