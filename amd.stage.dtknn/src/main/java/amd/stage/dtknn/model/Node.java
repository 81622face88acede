package amd.stage.dtknn.model;

/** A subtree. */
public sealed interface Node permits Split, Leaf {
  /** The weighted share of malware among training rows like this input. */
  double malwareShare(float[] input);
}
