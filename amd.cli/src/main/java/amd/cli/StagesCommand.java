package amd.cli;

import amd.api.internal.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "stages",
    description =
        "Lists every stage, and which one serves each role. With --server, it drives that server.",
    footer =
        "A server's token comes from "
            + RemoteServer.TOKEN
            + ", or else from "
            + Server.ADMIN_TOKEN
            + ".")
final class StagesCommand implements Callable<Integer> {
  private static final String CANDIDATE =
      "A bundle, a model file or a folder to upload, or else the name of a version on the server.";
  private static final String NAME = "A name, or NAME@VERSION.";

  private final Environment environment;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      scope = CommandLine.ScopeType.INHERIT,
      description = "table (the default) or json.")
  private SummaryFormat format = SummaryFormat.TABLE;

  @Option(
      names = "--server",
      paramLabel = "URL",
      scope = CommandLine.ScopeType.INHERIT,
      description = "A running amd serve.")
  private @Nullable String server;

  @Mixin private SetupOptions setup;

  StagesCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    return print(
        server == null ? format.of(setup.detector(environment).stages()) : remote().overview());
  }

  @Command(description = "Uploads a candidate, and gives it all traffic.")
  int deploy(
      @Parameters(
              paramLabel = "PATH",
              description = "A bundle, a model file, or a folder of either.")
          Path candidate)
      throws IOException, InterruptedException {
    return print(remote().deploy(candidate, ""));
  }

  @Command(description = "Has a candidate score all traffic, and decide nothing.")
  int shadow(@Parameters(paramLabel = "CANDIDATE", description = CANDIDATE) Path candidate)
      throws IOException, InterruptedException {
    return trial(candidate, "&traffic=shadow");
  }

  @Command(description = "Has a candidate decide for a share of the apps.")
  int split(
      @Parameters(paramLabel = "CANDIDATE", description = CANDIDATE) Path candidate,
      @Parameters(paramLabel = "PERCENT", description = "From 1 to 99.") int percent)
      throws IOException, InterruptedException {
    return trial(candidate, "&traffic=split&percent=" + percent);
  }

  @Command(description = "Gives a version all traffic.")
  int promote(@Parameters(paramLabel = "NAME", description = NAME) Path name)
      throws IOException, InterruptedException {
    return print(remote().change("POST", name, "promote", ""));
  }

  @Command(description = "Takes a version out, and brings back what served before it.")
  int rollback(@Parameters(paramLabel = "NAME", description = NAME) Path name)
      throws IOException, InterruptedException {
    return print(remote().change("POST", name, "rollback", ""));
  }

  /** What has a folder in it is meant as a file, even if there is none. */
  private int trial(Path candidate, String query) throws IOException, InterruptedException {
    return print(
        Files.exists(candidate) || candidate.getParent() != null
            ? remote().deploy(candidate, query)
            : remote().change("PUT", candidate, "traffic", query));
  }

  private RemoteServer remote() {
    if (server == null) {
      throw new IllegalArgumentException("this needs --server URL, as amd serve prints it");
    }
    if (setup.isGiven()) {
      throw new IllegalArgumentException(
          "a server has its own --models, --plugins and --config; leave them out here");
    }
    return new RemoteServer(server, format);
  }

  /** Whether an option was given that only this command and its calls to a server take. */
  boolean wantsServerOrJson() {
    return server != null || format != SummaryFormat.TABLE;
  }

  private int print(String result) {
    environment.out().println(result);
    return AmdTool.CLEAN;
  }
}
