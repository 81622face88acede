package amd.cli;

import amd.api.rollout.Deployer;
import amd.api.scan.Configurator;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command with a detector takes. */
final class PluginOptions {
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
}
