package amd.cli;

import amd.api.train.Recipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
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
          "Tables, lists of paths, labelled facts, or folders with benign/ and malware/ in them.")
  private List<Path> data = new ArrayList<>();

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
        || falseAlarms != null
        || malwareShare != null
        || !noisy.isEmpty()
        || !settings.isEmpty();
  }

  Recipe toRecipe(Recipe.EqualRows unlessDropped) {
    return new Recipe(
        data,
        noisy,
        dedup ? Recipe.EqualRows.DROP : unlessDropped,
        balance,
        falseAlarms == null ? OptionalDouble.empty() : OptionalDouble.of(falseAlarms),
        malwareShare == null ? OptionalDouble.empty() : OptionalDouble.of(malwareShare),
        settings);
  }
}
