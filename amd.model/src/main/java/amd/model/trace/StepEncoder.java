package amd.model.trace;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Step;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/**
 * Turns the steps of one trace into the network's inputs. A run's input is how much the logarithm
 * of its count has grown, so what is new speaks up and what merely goes on fades out. It belongs to
 * one thread.
 */
public final class StepEncoder {
  /**
   * A count speaks again once it has grown by this factor. That halves the work, and loses little.
   */
  private static final float NOTICED_GROWTH = 1.1f;

  private final Ngrams ngrams;
  private final Transitions transitions;
  private final int[] states = new int[Channel.values().length];

  /** One more than each run's count, now and when it last spoke. */
  private final float[] counts;

  private final float[] spoken;

  /** This step's amount for each state, and the states that have one. */
  private final float[] amounts;

  private final int[] reached;
  private final int[] positions;
  private final boolean[] listed;

  public StepEncoder(Ngrams ngrams) {
    this.ngrams = ngrams;
    transitions = new Transitions(ngrams);
    counts = new float[ngrams.size()];
    spoken = new float[ngrams.size()];
    amounts = new float[ngrams.size()];
    reached = new int[ngrams.size()];
    positions = new int[ngrams.size()];
    listed = new boolean[ngrams.size()];
    restart();
  }

  /** Forgets all that came before, as at the start of a window. */
  public void restart() {
    Arrays.fill(states, Ngrams.NONE);
    Arrays.fill(counts, 1);
    Arrays.fill(spoken, 1);
  }

  /** Encodes the next step, and tells an observer of each event and its token. */
  @SuppressWarnings("EnumOrdinal") // An array of states, since this runs for every event.
  public Sparse encode(Step step, ObjIntConsumer<Event> observer) {
    int size = 0;
    for (Event event : step.events()) {
      int token = ngrams.token(event);
      observer.accept(event, token);
      int channel = event.channel().ordinal();
      int state = event.channel().isOrdered() ? transitions.next(states[channel], token) : token;
      states[channel] = state;
      float amount = (float) event.amount();
      if (state != Ngrams.NONE && amount > 0) {
        if (amounts[state] == 0) {
          reached[size++] = state;
        }
        amounts[state] += amount;
      }
    }
    return speak(spread(size));
  }

  /** Counts each state's amount for all its suffixes, and returns how many runs are to speak. */
  private int spread(int states) {
    int size = 0;
    for (int i = 0; i < states; i++) {
      for (int run = reached[i]; run != Ngrams.NONE; run = ngrams.suffix(run)) {
        counts[run] = Math.min(Float.MAX_VALUE, counts[run] + amounts[reached[i]]);
        if (counts[run] >= NOTICED_GROWTH * spoken[run] && !listed[run]) {
          listed[run] = true;
          positions[size++] = run;
        }
      }
      amounts[reached[i]] = 0;
    }
    return size;
  }

  private Sparse speak(int size) {
    float[] values = new float[size];
    for (int i = 0; i < size; i++) {
      int run = positions[i];
      values[i] = (float) Math.log(counts[run] / spoken[run]);
      spoken[run] = counts[run];
      listed[run] = false;
    }
    return new Sparse(Arrays.copyOf(positions, size), values);
  }
}
