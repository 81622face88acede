package amd.cli;

import amd.api.rollout.Deployer;
import amd.api.scan.Configurator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command with a detector takes. */
final class PluginOptions {
  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "A folder of bundles to deploy first, in place of the release's own.")
  private @Nullable Path plugins;

  @Option(names = "--config", paramLabel = "FILE", description = "A file of settings.")
  private @Nullable Path config;

  /** Applies the settings and deploys the plugins. Whatever cannot be loaded stops the start. */
  void setUp(Environment environment) throws IOException {
    configure(environment);
    if (folder().isPresent()) {
      environment.service(Deployer.class).deployAll(folder().get(), false);
    }
  }

  /** Applies the settings alone. */
  void configure(Environment environment) throws IOException {
    if (config != null) {
      environment.service(Configurator.class).apply(config);
    }
  }

  /**
   * The folder of plugins that was named, or else the one that a release's parts were unpacked
   * into.
   */
  Optional<Path> folder() {
    return Optional.ofNullable(plugins)
        .or(() -> Optional.ofNullable(System.getProperty("amd.plugins")).map(Path::of));
  }

  boolean isGiven() {
    return plugins != null || config != null;
  }

  /** Throws if a plugin has settings and is not there, since a command deploys none later. */
  void requireSettingsClaimed(Environment environment) throws IOException {
    Set<String> unclaimed =
        config == null ? Set.of() : environment.service(Configurator.class).unclaimed();
    if (!unclaimed.isEmpty()) {
      throw new IOException(
          config
              + ": no bundle in --plugins takes the settings of "
              + String.join(", ", unclaimed));
    }
  }
}
