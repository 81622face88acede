package amd.api.stage;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * What a model knows of the training that made it.
 *
 * @param training the same for all models that were fitted and calibrated together
 * @param known the names of Android's own permissions that the data had; none if it is not stated
 * @param benignScores the share of benign validation apps whose final score fell in each {@link
 *     #band}; none if it is not stated
 * @param malwareScores the same for malware
 */
public record Lineage(
    String training, Set<String> known, List<Double> benignScores, List<Double> malwareScores) {
  /** Where each band of scores but the first begins. */
  public static final List<Double> BAND_EDGES = List.of(0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.85, 0.95);

  /** How the names of Android's own permissions begin. Apps make up others all the time. */
  public static final String ANDROID_PERMISSION = "android.permission.";

  public Lineage {
    known = Set.copyOf(known);
    benignScores = List.copyOf(benignScores);
    malwareScores = List.copyOf(malwareScores);
  }

  /** The lineage of a model that states only its training. */
  public static Lineage of(String training) {
    return new Lineage(training, Set.of(), List.of(), List.of());
  }

  /** The position of a score's band, from 0. */
  public static int band(double score) {
    int found = Collections.binarySearch(BAND_EDGES, score);
    return found < 0 ? -found - 1 : found + 1;
  }
}
