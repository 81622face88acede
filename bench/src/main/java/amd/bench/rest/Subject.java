package amd.bench.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.api.internal.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A server in its own process, started as an operator starts it. */
final class Subject implements AutoCloseable {
  static final String TOKEN = "benchmark";

  private final Process process;
  private final int port;

  /** Takes {@code amd serve} with its options. */
  Subject(List<String> command) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put(Server.ADMIN_TOKEN, TOKEN);
    process = builder.start();
    port =
        Integer.parseInt(
            requireNonNull(process.inputReader(UTF_8).readLine(), "the server did not start")
                .replaceFirst(".*:", ""));
  }

  Wire connect() throws IOException {
    return new Wire(port);
  }

  /** Its resident memory, as Linux has it. */
  long residentMegabytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmRSS"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
        .sum();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
