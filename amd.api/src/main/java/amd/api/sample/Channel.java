package amd.api.sample;

import java.util.Locale;

/** How an event was observed. What a model learnt from one channel says nothing about another. */
public enum Channel {
  /** The system calls of the main thread, or of the only one that was followed. */
  CALLS,
  /** The system calls of all other threads and child processes. */
  THREADS,
  /** Signals that were delivered. */
  SIGNALS,
  /** A packet capture. */
  PACKETS,
  /** What a sandbox such as DroidBox or Cuckoo reported. */
  HOOKS,
  /** The count of each system call over a whole run, from a table or from {@code strace -c}. */
  TALLY;

  /** Whether one event leads to the next, so that their order means something. */
  public boolean isOrdered() {
    return this == CALLS || this == HOOKS;
  }

  /** Whether it is a kind of recording, and not a part that a recording of calls may have. */
  public boolean isRecording() {
    return this != THREADS && this != SIGNALS;
  }

  /** Its name in reports. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
