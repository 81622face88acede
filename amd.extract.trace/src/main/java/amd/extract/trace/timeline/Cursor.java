package amd.extract.trace.timeline;

import amd.api.sample.Event;
import java.io.IOException;
import java.util.List;

/** Moves through one recording: a call, a packet or a reported event at a time. */
public interface Cursor {
  /**
   * Moves to the next entry, and returns false if there is none.
   *
   * @throws IOException if the rest cannot be read, or too little of the whole could
   */
  boolean advance() throws IOException;

  /** What the times mean. It is known from the first entry on. */
  Clock clock();

  /** The time of this entry. */
  long micros();

  /** Adds this entry's events to a step. */
  void addTo(List<Event> step);

  /** Adds what can be said only of a whole step, of the entries since the last call. */
  default void endStep(List<Event> step) {}

  /** Whether the recording itself has said that the run is over. */
  default boolean isOver() {
    return false;
  }
}
