package amd.cli;

import amd.api.internal.lab.Recipe;
import amd.api.train.Base;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code train} and {@code evaluate} share. */
final class RecipeOptions {
  @Option(
      names = "--data",
      required = true,
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Tables, lists of paths, labelled facts, Drebin's feature files, or folders with benign/ and malware/ in them.")
  private List<Path> data = new ArrayList<>();

  @Option(
      names = "--categories",
      paramLabel = "COLUMN",
      description =
          "This column of a table names each row's family or category, in place of a label.")
  private @Nullable String categories;

  @Option(
      names = "--benign",
      paramLabel = "CATEGORY",
      description = "The labels are categories, and this one is benign. Repeat it for more.")
  private Set<String> benign = new HashSet<>();

  @Option(
      names = "--roles",
      split = ",",
      paramLabel = "ROLE",
      description = "Train and test only these roles, such as frequency.")
  private Set<String> roles = new HashSet<>();

  @Option(
      names = "--dedup",
      description = "Keep only the first of the rows with the same features and label.")
  private boolean dedup;

  @Option(names = "--balance", description = "Give each class of each source the same weight.")
  private boolean balance;

  @Option(
      names = "--false-alarms",
      paramLabel = "SHARE",
      description = "Calibrate so that this share of benign apps, such as 0.02, reaches review.")
  private @Nullable Double falseAlarms;

  @Option(
      names = "--false-blocks",
      paramLabel = "SHARE",
      description = "With --false-alarms, let at most this share of benign apps reach block.")
  private @Nullable Double falseBlocks;

  @Option(
      names = "--features",
      split = ",",
      paramLabel = "GROUP",
      description = "Learn only from these groups, such as permission,api.")
  private Set<String> groups = new HashSet<>();

  @Option(
      names = "--keep",
      paramLabel = "COLUMN",
      description = "Learn from this column, although it tells the label on its own.")
  private Set<String> kept = new HashSet<>();

  @Option(
      names = "--harden",
      paramLabel = "WEIGHT",
      description = "Also learn from padded copies of the malware, at a weight such as 0.05.")
  private double padded;

  @Option(
      names = "--from",
      paramLabel = "MODELS",
      description = "Fine-tune a models folder, or the default models if it is the word default.")
  private @Nullable Path base;

  @Option(
      names = "--malware-share",
      paramLabel = "SHARE",
      description = "The share of malware that scores assume (default: that in the data).")
  private @Nullable Double malwareShare;

  @Option(
      names = "--noisy",
      paramLabel = "PATH",
      description = "A source whose benign rows do not count towards --false-alarms.")
  private List<Path> noisy = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "KIND.SETTING=VALUE",
      description = "A trainer's setting, such as dbn.pretrainEpochs=0.")
  private Map<String, String> settings = new HashMap<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default) or json.")
  SummaryFormat format = SummaryFormat.TABLE;

  /** Whether an option was given that only training heeds. */
  boolean shapeTraining() {
    return balance
        || padded != 0
        || Stream.of(falseAlarms, falseBlocks, malwareShare, base).anyMatch(Objects::nonNull)
        || !Stream.of(noisy, groups, kept, settings.keySet()).allMatch(Collection::isEmpty);
  }

  Recipe toRecipe(Recipe.EqualRows unlessDropped) {
    return new Recipe(
        data,
        new Recipe.Categories(Optional.ofNullable(categories), benign),
        roles,
        groups,
        kept,
        dedup ? Recipe.EqualRows.DROP : unlessDropped,
        balance,
        padded,
        new Recipe.Aim(optional(falseAlarms), optional(falseBlocks), optional(malwareShare), noisy),
        Optional.ofNullable(base)
            .map(
                path ->
                    new Base(
                        Optional.of(path).filter(folder -> !folder.equals(Path.of("default"))))),
        settings);
  }

  private static OptionalDouble optional(@Nullable Double share) {
    return share == null ? OptionalDouble.empty() : OptionalDouble.of(share);
  }
}
