package amd.spark;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What every job takes. Each path may be on any file system that Hadoop knows. */
final class JobOptions {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, or folders to walk.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Where the rows go. What is there already is not done again.")
  String out = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "parquet (the default) or jsonl.")
  Results.Format format = Results.Format.PARQUET;

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of bundles to deploy first.")
  private @Nullable String plugins;

  @Option(names = "--config", paramLabel = "FILE", description = "A file of settings.")
  private @Nullable String config;

  /** The path of each part of the set-up that was named. */
  Map<Setup.Part, String> setup() {
    Map<Setup.Part, String> named = new EnumMap<>(Setup.Part.class);
    Optional.ofNullable(plugins).ifPresent(path -> named.put(Setup.Part.PLUGINS, path));
    Optional.ofNullable(config).ifPresent(path -> named.put(Setup.Part.CONFIG, path));
    return named;
  }
}
