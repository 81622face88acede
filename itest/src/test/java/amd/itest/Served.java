package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A real server in its own process, on a free port of loopback. */
record Served(Process process, String address, Path log) implements AutoCloseable {
  static final String ADMIN = "a-token-for-tests";

  /** Its home is {@code home} in the folder. Takes the lines of its configuration. */
  static ProcessBuilder command(Path folder, String... settings) throws IOException {
    Path config = Files.writeString(folder.resolve("amd.properties"), String.join("\n", settings));
    List<String> options = List.of("-Djava.io.tmpdir=" + folder);
    ProcessBuilder command =
        Command.builder(
            options, "serve", "--port", 0, "--home", folder.resolve("home"), "--config", config);
    command.environment().put("AMD_ADMIN_TOKEN", ADMIN);
    return command;
  }

  static Served start(Path folder, String... settings) throws IOException {
    return start(folder, command(folder, settings));
  }

  static Served start(Path folder, ProcessBuilder command) throws IOException {
    Path log = Files.createTempFile(folder, "server", ".log");
    Process process = command.redirectError(log.toFile()).start();
    Optional<String> line =
        process
            .inputReader()
            .lines()
            .filter(each -> each.startsWith("amd: serving on "))
            .findFirst();
    assertThat(line).as(Files.readString(log)).isPresent();
    return new Served(process, line.get().substring("amd: serving on ".length()), log);
  }

  Client admin() {
    return new Client(address, ADMIN);
  }

  /** Makes a token. */
  Client as(String name, String role) {
    return new Client(
        address,
        admin()
            .send("POST", "/v1/tokens", Map.of("name", name, "role", role))
            .ok()
            .path("token")
            .asText());
  }

  /** Runs {@code amd stages} against it. */
  Command stages(List<String> jvmOptions, Object... args) throws IOException, InterruptedException {
    ProcessBuilder command =
        Command.builder(
            jvmOptions,
            Stream.of(Stream.of("stages"), Stream.of(args), Stream.of("--server", address))
                .flatMap(words -> words)
                .toArray());
    command.environment().put("AMD_TOKEN", ADMIN);
    return Command.of(command);
  }

  String troubles() throws IOException {
    return Files.readString(log);
  }

  /** With SIGTERM. */
  void stop() {
    process.toHandle().destroy();
    process.onExit().join();
  }

  /** With SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
