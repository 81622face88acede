package amd.model.trace;

import java.util.Arrays;

/**
 * The latest moves of an automaton. A trace repeats itself, and these fit in the processor's cache,
 * which the automaton does not. It belongs to one thread.
 */
final class Transitions {
  private static final int BITS = 10;

  private final Ngrams ngrams;
  private final long[] moves = new long[1 << BITS];
  private final int[] targets = new int[1 << BITS];

  Transitions(Ngrams ngrams) {
    this.ngrams = ngrams;
    Arrays.fill(moves, Edges.key(Ngrams.NONE, Ngrams.NONE));
    Arrays.fill(targets, Ngrams.NONE);
  }

  /** As {@link Ngrams#next}. */
  int next(int state, int token) {
    long move = Edges.key(state, token);
    int place = (int) ((move * Edges.SPREAD) >>> (Long.SIZE - BITS));
    if (moves[place] != move) {
      moves[place] = move;
      targets[place] = ngrams.next(state, token);
    }
    return targets[place];
  }
}
