package amd.api.stage;

import java.util.List;
import java.util.Optional;

/** A stage's answer. */
public sealed interface Assessment {

  /**
   * The stage judged the sample.
   *
   * @param score the probability of malware; anything outside 0 to 1, NaN too, is refused
   */
  record Scored(double score, Optional<Embedding> embedding, List<Detail> details)
      implements Assessment {
    public Scored {
      if (!(score >= 0 && score <= 1)) {
        throw new IllegalArgumentException("the score " + score + " is not between 0 and 1");
      }
      details = List.copyOf(details);
    }

    /** A score with the given details, and no embedding. */
    public static Scored of(double score, Detail... details) {
      return new Scored(score, Optional.empty(), List.of(details));
    }

    /** Whether a step of a trace raised the alarm. */
    public boolean raisesAlarm() {
      return detail(Detail.Timeline.class).flatMap(Detail.Timeline::alarm).isPresent();
    }

    /** Its first detail of a type. */
    public <D extends Detail> Optional<D> detail(Class<D> type) {
      return Detail.first(type, details);
    }
  }

  /**
   * The stage has no score, as when nothing that it reads was observed.
   *
   * @param details what it can say all the same, such as a {@link Detail.Family}
   */
  record Abstained(String reason, List<Detail> details) implements Assessment {
    public Abstained {
      details = List.copyOf(details);
    }

    /** With no detail. */
    public Abstained(String reason) {
      this(reason, List.of());
    }
  }
}
