package amd.api.stage;

import amd.api.sample.Event;
import amd.api.sample.Step;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * What a stage makes of one step of a trace.
 *
 * @param step counted from 0
 * @param startMillis as in the {@link Step}
 * @param events how many it has on each topic
 * @param score the probability of malware, by this step and those just before it; empty while the
 *     stage cannot judge the trace
 * @param anomaly the share of benign apps' steps that are less unusual than this one
 */
public record Moment(
    long step,
    OptionalLong startMillis,
    Map<Event.Topic, Integer> events,
    OptionalDouble score,
    Label label,
    double anomaly) {

  /** A step's score in a word, from the least alarming to the most. */
  public enum Label {
    /** There is no score. */
    UNKNOWN,
    BENIGN,
    SUSPICIOUS,
    /** The alarm is raised. */
    MALWARE
  }

  public Moment {
    events = Map.copyOf(events);
  }
}
