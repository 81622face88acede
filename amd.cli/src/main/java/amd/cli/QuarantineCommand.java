package amd.cli;

import amd.api.sample.Problem;
import amd.report.Quarantine;
import amd.report.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "quarantine",
    description = "Lists the apps that scan --quarantine has moved to a folder, or puts some back.")
final class QuarantineCommand implements Callable<Integer> {
  private final Environment environment;

  @Parameters(paramLabel = "DIR", description = "The quarantine folder.")
  private Path folder = Path.of("");

  @Option(
      names = "--restore",
      paramLabel = "ID",
      description = "Puts this app back where it was. Repeat it for more.")
  private List<String> restored = new ArrayList<>();

  QuarantineCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException(folder + ": no such folder");
    }
    Quarantine quarantine = new Quarantine(folder);
    if (restored.isEmpty()) {
      environment.out().println(quarantine.table());
    }
    int status = AmdTool.CLEAN;
    for (String id : restored) {
      try {
        Quarantine.Held held =
            quarantine
                .find(id)
                .orElseThrow(() -> new IOException("nothing in " + folder + " has this id"));
        quarantine.restore(held);
        environment.out().println("restored " + Terminal.plain(held.file()));
      } catch (IOException e) {
        status = environment.fail("cannot restore " + id + ": " + Problem.of(e).message());
      }
    }
    return status;
  }
}
