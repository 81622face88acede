package amd.stage.dtknn.model;

/** A subtree. */
public sealed interface Node permits Split, Leaf {
  /** The leaf that an input ends in. */
  Leaf leaf(float[] input);
}
