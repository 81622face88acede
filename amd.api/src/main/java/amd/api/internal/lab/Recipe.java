package amd.api.internal.lab;

import amd.api.train.Base;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * What to train on, and how.
 *
 * @param data the sources: tables, lists of paths, labelled facts, feature files or folders
 * @param roles those to train and to test; none stands for all
 * @param groups the groups of features to learn from, as in {@code permission}; none stands for all
 * @param kept columns to learn from, although each tells the label on its own
 * @param balance whether each class of each source weighs the same, however many rows it has
 * @param padded the weight, against its own, of each copy of a malicious row with harmless features
 *     added
 * @param base the models to fine-tune
 * @param settings for trainers, each named {@code KIND.SETTING}
 */
public record Recipe(
    List<Path> data,
    Categories categories,
    Set<String> roles,
    Set<String> groups,
    Set<String> kept,
    EqualRows equalRows,
    boolean balance,
    double padded,
    Aim aim,
    Optional<Base> base,
    Map<String, String> settings) {

  /**
   * How to read a table whose labels are categories. Every category is malware unless it is named
   * here, or is a word such as {@code benign}.
   *
   * @param column the one that holds them, if that is not the usual label column
   */
  public record Categories(Optional<String> column, Set<String> benign) {
    /** For tables whose labels say only benign or malware. */
    public static final Categories NONE = new Categories(Optional.empty(), Set.of());

    public Categories {
      benign = Set.copyOf(benign);
    }
  }

  /** What a split does with rows that have the same features. */
  public enum EqualRows {
    /** They may fall on both sides, as in the published protocol, which flatters a model. */
    SCATTER,
    /** They stay on one side. */
    GROUP,
    /** They stay on one side, and only the first with each label is kept. */
    DROP
  }

  /**
   * What calibration is to achieve on the validation rows.
   *
   * @param falseAlarms the share of benign apps that should reach review, which sets the share of
   *     malware that scores assume; if empty, they assume {@code malwareShare}
   * @param falseBlocks the share of benign apps that may reach block; scores are drawn towards the
   *     middle until no more do
   * @param malwareShare what scores assume; if empty too, the share in the weighted data
   * @param noisy those sources whose benign rows do not count towards these shares
   */
  public record Aim(
      OptionalDouble falseAlarms,
      OptionalDouble falseBlocks,
      OptionalDouble malwareShare,
      List<Path> noisy) {
    public Aim {
      noisy = List.copyOf(noisy);
      if (falseAlarms.stream().anyMatch(share -> !(share > 0 && share < 1))) {
        throw new IllegalArgumentException(
            "--false-alarms must be between 0 and 1, such as 0.02 for 2%");
      }
      if (falseBlocks.stream().anyMatch(share -> !(share > 0 && share < falseAlarms.orElse(0)))) {
        throw new IllegalArgumentException(
            "--false-blocks needs --false-alarms, and must be between 0 and that share");
      }
      if (malwareShare.stream()
          .anyMatch(share -> !(share > 0 && share < 1) || falseAlarms.isPresent())) {
        throw new IllegalArgumentException(
            "--malware-share must be between 0 and 1, and takes the place of --false-alarms");
      }
    }
  }

  public Recipe {
    data = List.copyOf(data);
    roles = Set.copyOf(roles);
    groups = Set.copyOf(groups);
    kept = Set.copyOf(kept);
    settings = Map.copyOf(settings);
    if (!(padded >= 0 && padded <= 1)) {
      throw new IllegalArgumentException("--harden must be from 0 to 1, such as 0.05");
    }
  }
}
