package amd.extract.trace.strace;

import amd.extract.trace.timeline.Clock;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What strace prints before a call: a thread, a time, and perhaps more in brackets.
 *
 * <pre>
 * [pid  1234] 10:18:14.319575 (+     0.000086) [00007fd0e6185b1d] openat(
 * 1234        0.000086 openat(
 * </pre>
 */
final class Leader {
  /** The thread of a line that names none. */
  static final int UNNAMED = 0;

  /** Linux's PID_MAX_LIMIT. A greater whole number is a time. */
  private static final long MAX_THREAD = 1 << 22;

  /** {@code -r} and {@code -ttt} look alike. A first time under this is a gap, not a date. */
  private static final long LONGEST_FIRST_GAP = TimeUnit.SECONDS.toMicros(1000);

  private static final long SECOND = TimeUnit.SECONDS.toMicros(1);
  private static final long DAY = TimeUnit.DAYS.toMicros(1);
  private static final long ABSENT = -1;

  private int thread;
  private long stamp;
  private boolean timeOfDay;
  private @Nullable Clock clock;
  private long micros;

  /** Reads a line up to its call. The time counts only once the line is {@link #accept}ed. */
  void read(Lines line) {
    thread = UNNAMED;
    stamp = ABSENT;
    line.skipSpaces();
    if (line.peek() == '[' && line.skip("[pid")) {
      line.skipSpaces();
      thread = (int) line.digits();
      skipCommand(line);
      line.skip(']');
      line.skipSpaces();
    }
    while (stamp == ABSENT && line.atDigit()) {
      readNumber(line);
      line.skipSpaces();
    }
    while (line.peek() == '[' || line.peek() == '(') {
      line.skipPast(line.peek() == '[' ? ']' : ')');
      line.skipSpaces();
    }
  }

  private void readNumber(Lines line) {
    long whole = line.digits();
    timeOfDay = line.peek() == ':';
    while (line.skip(':')) {
      whole = 60 * whole + line.digits();
    }
    if (timeOfDay || line.peek() == '.' || whole > MAX_THREAD || thread != UNNAMED) {
      stamp = whole * SECOND + (line.skip('.') ? fraction(line) : 0);
    } else {
      thread = (int) whole;
      skipCommand(line);
    }
  }

  /** Any number of decimals, as microseconds. */
  private static long fraction(Lines line) {
    int from = line.at;
    long value = line.digits();
    for (int places = line.at - from; places != 6; places += places < 6 ? 1 : -1) {
      value = places < 6 ? value * 10 : value / 10;
    }
    return value;
  }

  /** {@code -Y} puts the program's name after its id. */
  private static void skipCommand(Lines line) {
    if (line.skip('<')) {
      line.skipPast('>');
    }
  }

  /** Moves the clock on to the line that was read. */
  void accept() {
    if (clock == null) {
      clock =
          stamp == ABSENT
              ? Clock.NONE
              : timeOfDay
                  ? Clock.TIME_OF_DAY
                  : stamp < LONGEST_FIRST_GAP ? Clock.ELAPSED : Clock.EPOCH;
      micros = Math.max(0, stamp);
    } else if (clock == Clock.NONE) {
      micros += Clock.UNTIMED_GAP_MICROS;
    } else if (stamp == ABSENT) {
      return;
    } else if (clock == Clock.TIME_OF_DAY) {
      // The nearest such time of day, which after midnight is in the next day.
      micros += Math.floorMod(stamp - micros + DAY / 2, DAY) - DAY / 2;
    } else {
      micros = clock == Clock.ELAPSED ? micros + stamp : stamp;
    }
  }

  int thread() {
    return thread;
  }

  Clock clock() {
    return clock == null ? Clock.NONE : clock;
  }

  long micros() {
    return micros;
  }
}
