package amd.api.stage;

/** Something that a stage says beside its score. */
public sealed interface Detail {

  /** From the screen: the app is plainly benign, so the static role need not run. */
  record Cleared() implements Detail {}
}
