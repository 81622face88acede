package amd.cli;

import amd.api.internal.Server;
import amd.report.Terminal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Answers REST calls, and serves the dashboard, until it is stopped.",
    footer =
        Server.ADMIN_TOKEN
            + " sets the administrator's token. Without it, the first start makes one.")
final class ServeCommand implements Callable<Integer> {
  private final Environment environment;

  @Option(
      names = "--home",
      paramLabel = "DIR",
      description =
          "The folder for the history, labels, tokens and deployments. By default, amd-home.")
  private Path home = Path.of("amd-home");

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "By default, 8080. With 0, any free one.")
  private int port = 8080;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "Where to listen. By default, 127.0.0.1, which only this machine can reach.")
  private String host = "127.0.0.1";

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "A file of thresholds, and of apps to allow or deny. It is watched.")
  private @Nullable Path policy;

  @Mixin private SetupOptions setup;

  ServeCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (host.isBlank()) {
      throw new IllegalArgumentException("--host is empty");
    }
    setup.plugins().configure(environment);
    Server.Options options =
        new Server.Options(
            home,
            new InetSocketAddress(host, port),
            setup.plugins().folder(),
            setup.models(),
            Optional.ofNullable(policy),
            Optional.ofNullable(System.getenv(Server.ADMIN_TOKEN)));
    environment.service(Server.class).serve(options, this::tell, environment::fail);
    return AmdTool.CLEAN;
  }

  private void tell(String notice) {
    environment.out().println("amd: " + Terminal.plain(notice));
    environment.out().flush();
  }
}
