package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.itest.Client.Part;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What follows from a report: notices and quarantine. */
@Timeout(120)
class ServerOutputTest {
  @TempDir Path folder;

  @Test
  void deadReceiversStallNoScanAndGetEverythingLater() throws Exception {
    try (Receivers.Hook hook = new Receivers.Hook();
        Receivers.Syslog syslog = new Receivers.Syslog()) {
      String[] settings = {hook.settings(), syslog.settings(), "server.notify=review, block"};
      hook.takes = body -> false;
      List<String> ids;
      try (Served server = Served.start(folder, settings)) {
        server.admin().scan("", Part.file(Checkout.NOTES));
        ids =
            Stream.of("never taken", "b\n<13>1 forged", "c")
                .map(
                    name ->
                        server
                            .admin()
                            .scan(
                                "", new Part("file", name, Part.file(Checkout.LOOKALIKE).content()))
                            .path("id")
                            .asText())
                .toList();
        syslog.drop();
        assertThat(server.admin().get("/metrics").text())
            .contains("amd_webhook_backlog 3.0", "amd_syslog_backlog 3.0");
      }

      hook.takes = body -> !body.contains("never taken");
      try (Served server = Served.start(folder, settings)) {
        assertThat(syslog.lines(3))
            .hasSize(3)
            .allMatch(
                line -> line.matches("<108>1 \\S+Z - amd - scan - CEF:0\\|AMD\\|.*act=review.*"));
        Live.await(() -> hook.ids().equals(Set.copyOf(ids.subList(1, 3))));
        Live.await(() -> server.log().toFile().length() > 0);
        assertThat(server.troubles())
            .contains("the webhook receiver will be tried again: it answered with the status 500");
      }
    }
  }

  @Test
  void aServerKeepsABlockedUploadOnlyIfAskedToAndGivesItBack() throws Exception {
    Part app = Part.file(Checkout.LOOKALIKE);
    try (Served server = Served.start(folder)) {
      server.admin().send("PUT", "/v1/policy", "block 0.7").ok();
      assertThat(server.admin().scan("", app).path("verdict").asText()).isEqualTo("block");
      assertThat(server.admin().all("/v1/quarantine", "id")).isEmpty();
    }
    try (Served server = Served.start(folder, "server.quarantine=true")) {
      Stream.of(app, app, Part.file(Checkout.NOTES)).forEach(each -> server.admin().scan("", each));
      List<String> held = server.admin().all("/v1/quarantine", "id");

      assertThat(held).containsExactly(server.admin().scan("", app).path("quarantined").asText());
      assertThat(server.admin().get("/v1/quarantine/" + held.get(0)).body())
          .isEqualTo(app.content());
      server.admin().send("DELETE", "/v1/quarantine/" + held.get(0), "").ok();
      assertThat(folder.resolve("home/quarantine")).isEmptyDirectory();
      assertThat(server.admin().all("/v1/audit", "detail")).startsWith("deleted", "downloaded");
    }
  }

  @Test
  void theCommandLineMovesABlockedAppAwayAndPutsItBackAsItWas() throws Exception {
    Path apps = Files.createDirectory(folder.resolve("apps"));
    Path blocked = Files.copy(Checkout.LOOKALIKE, apps.resolve("bad\u001b.apk"));
    Path clean = Files.copy(Checkout.NOTES, apps.resolve("notes.apk"));
    Files.setPosixFilePermissions(blocked, PosixFilePermissions.fromString("rwxr-x---"));
    Path policy = Files.writeString(folder.resolve("policy"), "block 0.7");
    Path quarantine = apps.resolve("quarantine");

    for (int run = 0; run < 2; run++) {
      assertThat(Command.run("scan", apps, "--policy", policy, "--quarantine", quarantine))
          .extracting(Command::status, Command::err)
          .containsExactly(1, "");
    }
    List<String> listing = Command.run("quarantine", quarantine).out().lines().toList();
    assertThat(blocked).doesNotExist();
    assertThat(clean).exists();
    assertThat(listing).hasSize(2).last().asString().contains("bad\\u001b.apk");

    String id = listing.get(1).split(" ")[0];
    Files.writeString(blocked, "something new");
    assertThat(Command.run("quarantine", quarantine, "--restore", id).err())
        .contains("another file is at");
    Files.delete(blocked);
    assertThat(Command.run("quarantine", quarantine, "--restore", id).status()).isZero();
    assertThat(blocked).hasSameBinaryContentAs(Checkout.LOOKALIKE);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(blocked)))
        .isEqualTo("rwxr-x---");
    assertThat(quarantine).isEmptyDirectory();
  }
}
