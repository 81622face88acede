package amd.cli;

import amd.api.rollout.Deployer;
import amd.api.scan.Configurator;
import amd.api.scan.Detector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that decide what scans. */
final class SetupOptions {
  @Option(
      names = "--models",
      paramLabel = "DIR",
      description = "A models folder that serves in place of the default models.")
  private @Nullable Path models;

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of bundles to deploy first.")
  private @Nullable Path plugins;

  @Option(names = "--config", paramLabel = "FILE", description = "A file of settings.")
  private @Nullable Path config;

  /** Applies the settings and deploys the plugins. Whatever cannot be loaded stops the start. */
  void setUp(Environment environment) throws IOException {
    if (config != null) {
      environment.service(Configurator.class).apply(config);
    }
    if (plugins != null) {
      environment.service(Deployer.class).deployAll(plugins, false);
    }
  }

  /** The models folder, if one was named. */
  Optional<Path> models() {
    return Optional.ofNullable(models);
  }

  /** Sets all up, and returns the detector. */
  Detector detector(Environment environment) throws IOException {
    setUp(environment);
    Detector detector = environment.service(Detector.class);
    return models == null ? detector : detector.withModels(models);
  }
}
