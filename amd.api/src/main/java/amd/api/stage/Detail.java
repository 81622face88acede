package amd.api.stage;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Channel;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** Something that a stage says beside its score. */
public sealed interface Detail {
  /**
   * The first of some details that has a type. Every scan asks this a dozen times, so it is a loop.
   */
  static <D extends Detail> Optional<D> first(Class<D> type, List<Detail> details) {
    for (Detail detail : details) {
      if (type.isInstance(detail)) {
        return Optional.of(type.cast(detail));
      }
    }
    return Optional.empty();
  }

  /** From the screen: the app is plainly benign, so the static role need not run. */
  record Cleared() implements Detail {}

  /** A score that no added feature could lower. Pooled scores do not fall below it. */
  record Floor(double score) implements Detail {}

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

  /**
   * The family or category that the sample belongs to.
   *
   * @param probability of that one, if the sample is malware
   */
  record Family(String name, double probability) implements Detail {
    public Family {
      requireNonNull(name);
      if (!(probability >= 0 && probability <= 1)) {
        throw new IllegalArgumentException(
            "the probability " + probability + " is not between 0 and 1");
      }
    }
  }

  /**
   * What the stage looked at, which the report shows.
   *
   * @param pixels row by row, from 0 for black to 255 for white; never changed
   */
  record Picture(int width, ByteBuffer pixels) implements Detail {
    public Picture {
      if (width < 1 || !pixels.hasRemaining() || pixels.remaining() % width != 0) {
        throw new IllegalArgumentException("the pixels do not fill rows of " + width);
      }
      pixels = pixels.slice().asReadOnlyBuffer();
    }

    /** A view of its own for each caller. */
    @Override
    public ByteBuffer pixels() {
      return pixels.duplicate();
    }

    /** How many rows it has. */
    public int height() {
      return pixels.remaining() / width;
    }
  }

  /** The score rests on these channels of the recordings, which so count as judged. */
  record Heard(Set<Channel> channels) implements Detail {
    public Heard {
      channels = Set.copyOf(channels);
    }
  }

  /** The Android permissions of the app that the model's training data lacked, sorted. */
  record Unfamiliar(List<String> permissions) implements Detail {
    public Unfamiliar {
      permissions = List.copyOf(permissions);
    }
  }

  /**
   * How a decision tree came to its answer.
   *
   * @param malwareShare among the training apps that took the same path
   * @param neighbours the nearest of them, if those decided
   */
  record Decision(List<Question> path, double malwareShare, List<Neighbour> neighbours)
      implements Detail {
    public Decision {
      path = List.copyOf(path);
      neighbours = List.copyOf(neighbours);
    }

    /**
     * Whether the app has a feature or, if there is a threshold, whether its value is above that.
     */
    public record Question(String feature, OptionalDouble threshold, boolean answer) {}

    /**
     * Training apps that look the same to the tree.
     *
     * @param differences the features in which they differ from the app
     */
    public record Neighbour(int apps, double malwareShare, List<String> differences) {
      public Neighbour {
        differences = List.copyOf(differences);
      }
    }
  }

  /**
   * A recurrent network's hidden state over a trace.
   *
   * @param columns in order of time, each the mean of every unit over so many steps; never changed
   */
  record States(long stepsPerColumn, List<float[]> columns) implements Detail {
    public States {
      columns = List.copyOf(columns);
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
