package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.itest.Client.Part;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a server does at its start, and when it refuses to. */
@Timeout(120)
class ServerStartTest {
  @TempDir Path folder;

  @Test
  void theFirstStartMakesATokenListensOnLoopbackAloneAndLocksItsHome() throws Exception {
    ProcessBuilder command = Served.command(folder);
    command.environment().remove("AMD_ADMIN_TOKEN");
    Path file = folder.resolve("home/admin.token");
    String token;
    try (Served server = Served.start(folder, command)) {
      token = Files.readString(file).strip();
      Command second = Command.of(Served.command(folder));

      assertThat(server.address()).startsWith("http://127.0.0.1:");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
      assertThat(second.status()).isEqualTo(2);
      assertThat(second.err()).contains("is in use by another server");
      if (Files.exists(Path.of("/proc/net/tcp"))) {
        assertThat(listeningSockets(server.process()))
            .singleElement()
            .asString()
            .contains("0100007F:");
      }
    }
    Files.delete(file);
    try (Served server = Served.start(folder, command)) {
      assertThat(new Client(server.address(), token).get("/v1/me").ok().path("role").asText())
          .isEqualTo("administrator");
      assertThat(file).doesNotExist();
    }
  }

  /** As proc(5) has them: the address, the state 0A, and the socket's inode. */
  private static List<String> listeningSockets(Process process) throws IOException {
    Set<String> open = new HashSet<>();
    for (File descriptor : new File("/proc/" + process.pid() + "/fd").listFiles()) {
      open.add(
          Files.isSymbolicLink(descriptor.toPath())
              ? Files.readSymbolicLink(descriptor.toPath()).toString()
              : "");
    }
    List<String> lines = new ArrayList<>();
    for (Path table :
        Stream.of("/proc/net/tcp", "/proc/net/tcp6").map(Path::of).filter(Files::exists).toList()) {
      lines.addAll(Files.readAllLines(table));
    }
    return lines.stream()
        .map(line -> line.strip().split("\\s+"))
        .filter(fields -> fields[3].equals("0A") && open.contains("socket:[" + fields[9] + "]"))
        .map(fields -> fields[1])
        .toList();
  }

  @Test
  void aServerThatLacksWhatLastServedIsNotReadyAndScansNothing() throws Exception {
    Path plugin =
        Plugin.scoring("static", 0.9).writeTo(folder.resolve("home/plugins/mine.jar"), folder);
    JsonNode before;
    try (Served server = Served.start(folder)) {
      before = server.admin().scan("?full=true", Part.file(Checkout.NOTES));
    }
    Files.delete(plugin);
    Files.move(folder.resolve("home/versions"), folder.resolve("lost"));

    try (Served server = Served.start(folder)) {
      assertThat(server.admin().get("/health").status()).isEqualTo(503);
      server
          .admin()
          .upload("/v1/scans", Part.file(Checkout.NOTES))
          .isRefused(503, "lacks what last served");
      assertThat(server.admin().report(before)).isEqualTo(before);
      assertThat(server.troubles()).contains("not ready", "mine");
    }
  }

  @Test
  void onAFullDiskUploadsAreRefusedBeforeTheyAreAccepted() throws Exception {
    try (Served server = Served.start(folder, "server.reserveMegabytes=999999999")) {
      server
          .admin()
          .upload("/v1/scans?wait=false", Part.file(Checkout.NOTES))
          .isRefused(507, "no room");

      assertThat(server.admin().get("/health").json().at("/reasons/0").asText())
          .isEqualTo("the disk is full");
      assertThat(folder.resolve("home/uploads")).isEmptyDirectory();
    }
  }

  @Test
  void withAKeyStoreItSpeaksTlsWhichTheCommandLineVerifies() throws Exception {
    Keys keys = Keys.make(folder);
    try (Served server =
        Served.start(
            folder, "server.keyStore=" + keys.file(), "server.keyStorePassword=" + Keys.PASSWORD)) {
      assertThat(server.address()).startsWith("https://");
      assertThat(server.stages(keys.trust()).out()).contains("amd.stage.dbn");
      assertThat(server.stages(List.of()).err()).contains("cannot trust", "trustStore");
      assertThat(
              new Served(server.process(), server.address().replace("https", "http"), server.log())
                  .stages(List.of())
                  .err())
          .contains("https://?");
    }
  }

  @Test
  void aPortThatIsTakenAndAPolicyThatCannotLoadStopTheStart() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(
              Command.runWith(List.of(), "serve", "--home", folder, "--port", taken.getLocalPort()))
          .isEqualTo(
              new Command(
                  2,
                  "",
                  "amd: cannot listen on 127.0.0.1, port "
                      + taken.getLocalPort()
                      + ": Address already in use\n"));
    }
    assertThat(
            Command.runWith(
                    List.of(),
                    "serve",
                    "--home",
                    folder,
                    "--port",
                    0,
                    "--policy",
                    folder.resolve("none"))
                .err())
        .contains("cannot load the policy", "no such file");
  }
}
