package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.itest.Client.Part;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a server promises when it is killed, stopped or overloaded. */
@Timeout(240)
class ServerCrashTest {
  private static final int KILLS = 6;
  private static final String QUEUED = "?wait=false&input=facts";

  @TempDir Path folder;

  /**
   * A stage that holds each scan named {@code live…} until a file is there, and halts the JVM for
   * {@code live-poison}.
   */
  private Path gate() throws IOException {
    Path gate = folder.resolve("gate");
    Plugin.turning(
            "extra",
            """
            while (!new java.io.File("%s").exists()) {
              try { Thread.sleep(10); } catch (InterruptedException e) { throw new IllegalStateException(e); }
            }
            if (sample.name().equals("live-poison")) Runtime.getRuntime().halt(9);
            """
                .formatted(gate))
        .writeTo(folder.resolve("home/plugins/gate.jar"), folder);
    return gate;
  }

  private static void awaitStates(Served server, String... states) throws InterruptedException {
    Live.await(() -> server.admin().all("/v1/queue", "state").equals(List.of(states)));
  }

  @Test
  void killedUnderLoadAgainAndAgainItGivesEveryAcceptedScanExactlyOneReport() throws Exception {
    Set<String> accepted = ConcurrentHashMap.newKeySet();
    Random random = new Random(1);
    try (Receivers.Hook hook = new Receivers.Hook()) {
      for (int kill = 0; kill < KILLS; kill++) {
        Served server = Served.start(folder, hook.settings());
        int target = accepted.size() + 20 + random.nextInt(40);
        List<CompletableFuture<Void>> load =
            IntStream.range(0, 4)
                .mapToObj(
                    client ->
                        CompletableFuture.runAsync(
                            () -> flood(server, client > 0, accepted),
                            task -> new Thread(task).start()))
                .toList();
        Live.await(
            () -> accepted.size() >= target || load.stream().anyMatch(CompletableFuture::isDone));
        server.close();
        load.forEach(CompletableFuture::join);
      }

      try (Served server = Served.start(folder, hook.settings())) {
        awaitStates(server);
        List<String> reported = server.admin().all("/v1/scans?limit=1000", "id");
        assertThat(reported).doesNotHaveDuplicates().containsAll(accepted);
        assertThat(server.admin().all("/v1/scans?verdict=unknown", "reasons"))
            .hasSizeLessThan(KILLS)
            .allMatch(reason -> reason.startsWith("crashed"));
        Live.await(() -> hook.ids().containsAll(reported));
        assertThat(hook.bodies().stream().distinct()).hasSameSizeAs(reported);
        Live.await(
            () -> folder.resolve("home/uploads").toFile().list().length == 2 * reported.size());
        assertThat(server.troubles()).isEmpty();
      }
    }
  }

  /** Explaining a recording is slower than uploading one, so the queue grows. */
  private static void flood(Served server, boolean queued, Set<String> accepted) {
    Part[] parts = {Part.file(Checkout.LOOKALIKE), Part.trace("run.strace", Logs.harmless(10))};
    try {
      while (true) {
        accepted.add(
            server
                .admin()
                .scan("?cache=false&explain=true&wait=" + !queued, parts)
                .path("id")
                .asText());
      }
    } catch (UncheckedIOException killed) {
      server.process().onExit().join();
    }
  }

  @Test
  void aScanThatKillsTheServerIsRetriedAloneAndThenEndsAsUnknownAndItsNeighbourIsJudged()
      throws Exception {
    Path gate = gate();
    JsonNode poison;
    JsonNode neighbour;
    try (Served server = Served.start(folder, "server.threads=2")) {
      poison = server.admin().scan(QUEUED, Part.facts("live-poison"));
      neighbour = server.admin().scan(QUEUED, Part.facts("live-neighbour"));
      awaitStates(server, "running", "running");
      server.admin().scan(QUEUED, Part.facts("later"));
    }
    try (Served server = Served.start(folder, "server.threads=2")) {
      assertThat(server.admin().all("/v1/queue", "state"))
          .containsExactly("running", "queued", "queued");
      Files.createFile(gate);
      assertThat(server.process().waitFor()).isEqualTo(9);
    }

    try (Served server = Served.start(folder)) {
      assertThat(server.admin().report(poison).toString())
          .contains("\"verdict\":\"unknown\"", "\"code\":\"crashed\"");
      assertThat(server.admin().report(neighbour).path("verdict").asText()).isEqualTo("allow");
    }
  }

  @Test
  void aFullQueueRefusesAndCancelledAndStuckScansFreeTheirPlaces() throws Exception {
    gate();
    try (Served server =
        Served.start(
            folder, "server.threads=1", "server.queueSize=2", "server.scanTimeoutSeconds=3")) {
      Client client = server.admin();
      List<JsonNode> scans =
          Stream.of("live-stuck", "live-cancelled", "plain")
              .map(name -> client.scan(QUEUED, Part.facts(name)))
              .toList();

      Client.Reply refused = client.upload("/v1/scans", Part.file(Checkout.NOTES));
      JsonNode cancelled =
          client.send("DELETE", "/v1/scans/" + scans.get(1).path("id").asText(), "").ok();

      refused.isRefused(429, "server.queueSize");
      assertThat(refused.header("Retry-After")).matches("\\d+");
      assertThat(cancelled.toString())
          .contains("\"state\":\"cancelled\"", "\"verdict\":\"unknown\"");
      assertThat(client.scan("", Part.file(Checkout.NOTES)).path("verdict").asText())
          .isEqualTo("allow");
      assertThat(client.report(scans.get(0)).at("/problems/0/code").asText()).isEqualTo("timeout");
      assertThat(client.report(scans.get(2)).path("verdict").asText()).isEqualTo("allow");
    }
  }

  @Test
  void sigtermAnswersWhoWaitsAndWhatOutlastsItIsNoCrash() throws Exception {
    Path gate = gate();
    JsonNode slow;
    try (Served server = Served.start(folder, "server.drainSeconds=0")) {
      slow = server.admin().scan(QUEUED, Part.facts("live-slow"));
      server.stop();
    }
    try (Served server = Served.start(folder, "server.threads=2")) {
      CompletableFuture<JsonNode> waiting =
          CompletableFuture.supplyAsync(
              () -> server.admin().scan("?input=facts", Part.facts("live-waiting")));
      awaitStates(server, "running", "running");

      server.process().toHandle().destroy();
      Live.await(() -> server.admin().get("/health").status() == 503);
      server.admin().upload("/v1/scans", Part.file(Checkout.NOTES)).isRefused(503, "stopping");
      assertThat(
              server
                  .admin()
                  .get("/v1/scans/" + slow.path("id").asText())
                  .ok()
                  .path("state")
                  .asText())
          .isEqualTo("running");
      Files.createFile(gate);

      assertThat(waiting.get().path("verdict").asText()).isEqualTo("allow");
      assertThat(server.process().waitFor()).isEqualTo(143);
      assertThat(server.troubles()).isEmpty();
    }
  }
}
