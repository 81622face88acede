package amd.api.stage;

/**
 * The score of a whole scan.
 *
 * @param score the probability of malware; anything outside 0 to 1, NaN too, is refused
 */
public record Fused(double score, Method method) {

  /** What was combined. */
  public enum Method {
    SCORES,
    EMBEDDINGS
  }

  public Fused {
    if (!(score >= 0 && score <= 1)) {
      throw new IllegalArgumentException("the score " + score + " is not between 0 and 1");
    }
  }
}
