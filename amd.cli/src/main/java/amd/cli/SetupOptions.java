package amd.cli;

import amd.api.scan.Detector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that decide what scans. */
final class SetupOptions {
  @Option(
      names = "--models",
      paramLabel = "DIR",
      description = "A models folder that serves in place of the default models.")
  private @Nullable Path models;

  @Mixin private PluginOptions plugins;

  PluginOptions plugins() {
    return plugins;
  }

  boolean isGiven() {
    return models != null || plugins.isGiven();
  }

  /** The models folder, if one was named. */
  Optional<Path> models() {
    return Optional.ofNullable(models);
  }

  /** Sets all up, and returns the detector. */
  Detector detector(Environment environment) throws IOException {
    plugins.setUp(environment);
    plugins.requireSettingsClaimed(environment);
    Detector detector = environment.service(Detector.class);
    return models == null ? detector : detector.withModels(models);
  }
}
