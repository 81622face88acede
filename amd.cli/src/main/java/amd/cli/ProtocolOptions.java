package amd.cli;

import amd.api.internal.lab.Protocol;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how {@code evaluate} splits the rows. */
final class ProtocolOptions {
  private static final int USUAL_FAMILIES = 5;

  private enum HoldOut {
    TIME,
    SOURCE,
    FAMILY
  }

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Split at random with seeds 1 to N, and print the mean (default: 1).")
  private @Nullable Integer seeds;

  @Option(
      names = "--folds",
      paramLabel = "K",
      description = "Cross-validate: test on each of K folds, and print the mean.")
  private @Nullable Integer folds;

  @Option(
      names = "--split",
      paramLabel = "BY",
      description = "time: test on the newest rows. source or family: leave each out in turn.")
  private @Nullable HoldOut split;

  @Option(
      names = "--families",
      paramLabel = "N",
      description = "With --split family, how many of the largest to leave out (default: 5).")
  private @Nullable Integer families;

  /** Takes the models to test in place of any training. */
  Protocol toProtocol(Optional<Path> models) {
    if (Stream.of(seeds, folds, split, models.orElse(null)).filter(Objects::nonNull).count() > 1) {
      throw new IllegalArgumentException("give only one of --seeds, --folds, --split and --models");
    }
    if (families != null && split != HoldOut.FAMILY) {
      throw new IllegalArgumentException("--families needs --split family");
    }
    if (models.isPresent()) {
      return new Protocol.Trained(models.get());
    }
    if (split == null) {
      return folds == null
          ? new Protocol.Seeds(Objects.requireNonNullElse(seeds, 1))
          : new Protocol.Folds(folds);
    }
    return switch (split) {
      case TIME -> new Protocol.ByTime();
      case SOURCE -> new Protocol.BySource();
      case FAMILY -> new Protocol.ByFamily(Objects.requireNonNullElse(families, USUAL_FAMILIES));
    };
  }
}
