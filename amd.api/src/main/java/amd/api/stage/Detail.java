package amd.api.stage;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Channel;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Something that a stage says beside its score. */
public sealed interface Detail {
  /** From the screen: the app is plainly benign, so the static role need not run. */
  record Cleared() implements Detail {}

  /**
   * Something that a stage found, which the report shows.
   *
   * @param name stable, for scripts
   * @param message for people
   */
  record Finding(String name, String message) implements Detail {
    public Finding {
      requireNonNull(name);
      requireNonNull(message);
    }
  }

  /** The app did far less than most that the model was trained on, so it may have been asleep. */
  record Quiet() implements Detail {}

  /**
   * How far the sample is from benign apps, whatever its score.
   *
   * @param rank the share of benign apps that are less unusual
   */
  record Anomaly(double rank) implements Detail {}

  /**
   * How a trace was judged over time.
   *
   * @param spans in order of time; in a long trace, each stands for several steps
   * @param alarm the first step that is labelled as malware
   * @param ignored the channels that the trace has, and that the model cannot read
   */
  record Timeline(List<Span> spans, Optional<Moment> alarm, Set<Channel> ignored)
      implements Detail {
    public Timeline {
      spans = List.copyOf(spans);
      ignored = Set.copyOf(ignored);
    }

    /**
     * One step, or several in a row.
     *
     * @param worst the one with the highest score
     * @param attention their share of what the model attended to; a timeline's shares add up to 1
     */
    public record Span(Moment worst, double attention) {}
  }
}
