package amd.api.internal;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** Answers REST calls, and serves the dashboard. The bundle {@code amd.server} provides it. */
@ProviderType
public interface Server {
  /** The section of the configuration that holds its other settings. */
  String SECTION = "server";

  /** The environment variable that sets the administrator's token. */
  String ADMIN_TOKEN = "AMD_ADMIN_TOKEN";

  /**
   * What to serve, and where.
   *
   * @param home the folder for all that outlives a restart
   * @param address with the port 0, any free one
   * @param plugins a folder that is watched besides the one in the home; so is {@code models}
   * @param policy a file that is watched in place of the one in the home
   * @param adminToken without it, the first start makes one
   */
  record Options(
      Path home,
      InetSocketAddress address,
      Optional<Path> plugins,
      Optional<Path> models,
      Optional<Path> policy,
      Optional<String> adminToken) {}

  /**
   * Serves until its bundle stops, and returns when the scans have drained.
   *
   * @param notices takes what the operator needs after a start, such as the address
   * @param troubles takes what goes wrong later, from any thread
   * @throws IOException if it cannot start
   */
  void serve(Options options, Consumer<String> notices, Consumer<String> troubles)
      throws IOException, InterruptedException;
}
