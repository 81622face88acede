package amd.api.stage;

import java.util.List;

/**
 * The score of a whole scan.
 *
 * @param score the probability of malware; anything outside 0 to 1, NaN too, is refused
 * @param cautions reasons to keep an eye on the app, even if its score is low
 */
public record Fused(double score, Method method, List<String> cautions) {

  /** What was combined. */
  public enum Method {
    SCORES,
    EMBEDDINGS
  }

  public Fused {
    if (!(score >= 0 && score <= 1)) {
      throw new IllegalArgumentException("the score " + score + " is not between 0 and 1");
    }
    cautions = List.copyOf(cautions);
  }

  /** A score with no caution. */
  public Fused(double score, Method method) {
    this(score, method, List.of());
  }
}
