package amd.api.sample;

import java.util.List;
import java.util.OptionalLong;

/**
 * The events of {@value #MILLIS} ms. A time in which nothing happened gives no step.
 *
 * @param startMillis since the first step; empty if the recordings have no times
 * @param events those of each recording together, and in their order
 */
public record Step(OptionalLong startMillis, List<Event> events) {
  /** The length of a step. */
  public static final int MILLIS = 600;

  public Step {
    events = List.copyOf(events);
  }
}
