package amd.spark;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a job that judges takes besides. */
final class ScanOptions {
  @Option(
      names = "--models",
      paramLabel = "DIR",
      description = "A models folder that serves in place of the default models.")
  private @Nullable String models;

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "A file of thresholds, and of apps to allow or deny.")
  private @Nullable String policy;

  @Option(names = "--full", description = "Run every stage, even if the screen clears the app.")
  private boolean full;

  @Option(names = "--explain", description = "Say what makes up each score.")
  private boolean explain;

  Map<Setup.Part, String> setup(JobOptions options) {
    Map<Setup.Part, String> named = options.setup();
    Optional.ofNullable(models).ifPresent(path -> named.put(Setup.Part.MODELS, path));
    Optional.ofNullable(policy).ifPresent(path -> named.put(Setup.Part.POLICY, path));
    return named;
  }

  Work work() {
    return new Work.Scan(full, explain);
  }
}
