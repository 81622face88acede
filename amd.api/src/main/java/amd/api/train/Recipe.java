package amd.api.train;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What to train on, and how.
 *
 * @param data the sources: tables, lists of paths, labelled facts, or folders
 * @param noisy those sources whose benign rows do not count towards {@code falseAlarms}
 * @param balance whether each class of each source weighs the same, however many rows it has
 * @param falseAlarms the share of benign apps that should reach review, which sets the share of
 *     malware that scores assume; if empty, they assume {@code malwareShare}
 * @param malwareShare what scores assume; if empty too, the share in the weighted data
 * @param settings for trainers, each named {@code KIND.SETTING}
 */
public record Recipe(
    List<Path> data,
    List<Path> noisy,
    EqualRows equalRows,
    boolean balance,
    OptionalDouble falseAlarms,
    OptionalDouble malwareShare,
    Map<String, String> settings) {

  /** What a split does with rows that have the same features. */
  public enum EqualRows {
    /** They may fall on both sides, as in the published protocol, which flatters a model. */
    SCATTER,
    /** They stay on one side. */
    GROUP,
    /** They stay on one side, and only the first with each label is kept. */
    DROP
  }

  public Recipe {
    data = List.copyOf(data);
    noisy = List.copyOf(noisy);
    settings = Map.copyOf(settings);
  }
}
