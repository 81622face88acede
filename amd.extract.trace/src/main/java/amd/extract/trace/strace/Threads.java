package amd.extract.trace.strace;

import java.util.HashSet;
import java.util.Set;

/**
 * Tells the main thread from the others. Linux numbers threads in the order of their birth, until
 * the numbers wrap. So it is the lowest of those that speak at the very start, before any is born.
 */
final class Threads {
  /** On attaching, every thread prints the call that it waits in, long before this many lines. */
  private static final int DECIDING_LINES = 1000;

  /** Nor does any thread get this far ahead of the main one, which strace attaches to first. */
  private static final int DECIDING_LEAD = 20;

  /** More living threads than any app has. Past it, we cannot tell that the run is over. */
  private static final int MAX_ALIVE = 1 << 15;

  private final Set<Integer> born = new HashSet<>();
  private final Set<Integer> alive = new HashSet<>();
  private int main = Integer.MAX_VALUE;
  private int lines;
  private int lead;
  private int last = -1;
  private boolean exited;

  /** Notes a thread that strace began to follow in the middle of the run. */
  void born(int thread) {
    if (lines < DECIDING_LINES && born.size() < MAX_ALIVE) {
      born.add(thread);
    }
  }

  void spoke(int thread) {
    if (thread != Leader.UNNAMED && lines < DECIDING_LINES) {
      if (thread < main && !born.contains(thread)) {
        main = thread;
        lead = 0;
      }
      lead += thread == main ? 1 : 0;
      lines = lead < DECIDING_LEAD ? lines + 1 : DECIDING_LINES;
    }
    if (thread != last && alive.size() < MAX_ALIVE) {
      alive.add(thread);
      last = thread;
    }
  }

  /**
   * Notes a call that makes a thread. Whoever speaks for the first time after it may be that one.
   */
  void cloning(int thread) {
    if (thread == main) {
      lines = DECIDING_LINES;
    }
  }

  /** On a terminal, strace names no thread while there is only one. */
  void exited(int thread) {
    exited = true;
    last = -1;
    alive.remove(thread);
    if (thread == Leader.UNNAMED) {
      alive.clear();
    }
  }

  boolean isMain(int thread) {
    return thread == main || thread == Leader.UNNAMED;
  }

  /** The other number under which the main thread's lines may come. */
  int alias(int thread) {
    return thread == Leader.UNNAMED ? main : thread == main ? Leader.UNNAMED : thread;
  }

  boolean allExited() {
    return exited && alive.isEmpty();
  }
}
