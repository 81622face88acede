package amd.extract.trace.timeline;

import amd.api.sample.Event;
import amd.api.sample.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** Reads recordings side by side and cuts them into steps. It holds one step at a time. */
public final class Merge {
  /** A fuller step is split, which bounds the memory that a burst takes. */
  private static final int MAX_EVENTS = 1 << 15;

  private final List<Lane> lanes = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private final Consumer<Step> steps;
  private boolean timed;
  private long firstSlot;
  private long slot;

  public Merge(Consumer<Step> steps) {
    this.steps = steps;
  }

  /** Adds a recording. The start of the first that has an entry sets the borders of the steps. */
  public void add(Cursor cursor, Consumer<IOException> failures) {
    Lane lane = new Lane(cursor, failures);
    if (lane.advance()) {
      lanes.add(lane);
      lane.align(lanes.get(0).cursor);
      timed |= cursor.clock() != Clock.NONE;
    }
  }

  /** Reads all recordings to their ends. */
  public void run() {
    firstSlot = nextSlot().orElse(0);
    for (OptionalLong next = nextSlot(); next.isPresent(); next = nextSlot()) {
      slot = next.getAsLong();
      lanes.forEach(this::drain);
      flush();
    }
  }

  /** Hands over what the step has so far. A live recording that falls silent must not hold it. */
  public void flush() {
    if (!events.isEmpty()) {
      lanes.forEach(lane -> lane.cursor.endStep(events));
      steps.accept(
          new Step(
              timed ? OptionalLong.of((slot - firstSlot) * Step.MILLIS) : OptionalLong.empty(),
              events));
      events.clear();
    }
  }

  /** Whether every recording has said that the run is over. */
  public boolean isOver() {
    return !lanes.isEmpty() && lanes.stream().allMatch(lane -> lane.cursor.isOver());
  }

  private OptionalLong nextSlot() {
    return lanes.stream().filter(Lane::isOpen).mapToLong(Lane::slot).min();
  }

  private void drain(Lane lane) {
    while (lane.isOpen() && lane.slot() == slot) {
      lane.cursor.addTo(events);
      if (events.size() >= MAX_EVENTS) {
        flush();
      }
      lane.advance();
    }
  }
}
