package amd.extract.trace.sandbox;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.trace.timeline.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The events of one report. Reports are not in order of time, so all are held, in a few bytes each.
 */
final class Hooks {
  /** A sandbox run of an hour reports some hundred thousand. */
  private static final int MAX_EVENTS = 2_000_000;

  /** Names come from the file. Past this many, and this length, they tell nothing. */
  private static final int MAX_NAMES = 10_000;

  private static final int MAX_NAME_LENGTH = 120;

  /** Seconds beyond this are a date, not a time since the start. */
  private static final double FIRST_DATE = 1e8;

  /** An event, with its time since the start. */
  record Hook(long micros, Event event) {}

  private final List<Hook> hooks = new ArrayList<>();
  private final Map<String, Event> events = new HashMap<>();
  private final List<Hook> dated = new ArrayList<>();
  private long untimed;

  /** Adds an event at a time in seconds. Those with NaN follow each other from the start. */
  void add(double seconds, Event.Topic topic, String name) throws ProblemException {
    if (hooks.size() + dated.size() == MAX_EVENTS) {
      throw new ProblemException(
          Problem.LIMIT, "the report has more than " + MAX_EVENTS + " events");
    }
    boolean fits =
        name.length() <= MAX_NAME_LENGTH && (events.size() < MAX_NAMES || events.containsKey(name));
    Event event =
        events.computeIfAbsent(fits ? name : "other", n -> Event.of(Channel.HOOKS, topic, n));
    long micros =
        Double.isNaN(seconds) ? untimed++ * Clock.UNTIMED_GAP_MICROS : Math.round(seconds * 1e6);
    (seconds > FIRST_DATE ? dated : hooks).add(new Hook(micros, event));
  }

  boolean isTimed() {
    return untimed < hooks.size() + dated.size();
  }

  /** All events by time. Dates count from the earliest of them. */
  List<Hook> sorted() {
    long start = dated.stream().mapToLong(Hook::micros).min().orElse(0);
    return Stream.concat(
            hooks.stream(),
            dated.stream().map(hook -> new Hook(hook.micros() - start, hook.event())))
        .sorted(Comparator.comparingLong(Hook::micros))
        .toList();
  }
}
