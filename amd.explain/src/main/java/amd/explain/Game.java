package amd.explain;

import java.util.BitSet;

/** Scores a sample of which only some parts are kept. It may give several scores at once. */
interface Game {
  double[] scores(BitSet kept);
}
