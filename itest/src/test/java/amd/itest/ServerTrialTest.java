package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import amd.itest.Client.Part;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Rollouts from the command line, and the labels that judge them. */
@Timeout(120)
class ServerTrialTest {
  @TempDir Path folder;

  private static String stages(Served server, Object... args) throws Exception {
    Command command = server.stages(List.of(), args);
    assertThat(command.err()).isEmpty();
    return command.out();
  }

  @Test
  void aSignedCandidateGoesFromShadowToServingAndBackAndLabelsCompareIt() throws Exception {
    Keys keys = Keys.make(folder);
    Path jar = Plugin.scoring("static", 0.99).writeTo(folder.resolve("strict.jar"), folder);
    String[] settings = {"runtime.trustedSigners=" + keys.fingerprint(), "server.samplePercent=0"};
    try (Served server = Served.start(folder, settings)) {
      assertThat(server.stages(List.of(), "shadow", jar).err()).contains("not wholly signed");
      assertThat(stages(server, "shadow", keys.sign(jar))).contains("on trial, in shadow");
      requireLabelsToCompareTheArms(server.as("analyst", "analyst"));
      assertThat(stages(server, "split", "strict", 10)).contains("deciding 10% of apps");
      assertThat(stages(server, "promote", "strict", "--format", "json"))
          .contains("\"state\":\"serving\"");
      server.stop();
    }
    try (Served server = Served.start(folder, settings)) {
      assertThat(
              server.admin().scan("?full=true", Part.file(Checkout.NOTES)).path("verdict").asText())
          .isIn("review", "block");
      assertThat(stages(server, "rollback", jar)).contains("rolled back");
      assertThat(
              server.admin().scan("?full=true", Part.file(Checkout.NOTES)).path("verdict").asText())
          .isEqualTo("allow");
      assertThat(stages(server)).contains("Same verdict");
      assertThat(
              server
                  .admin()
                  .get("/v1/audit")
                  .ok()
                  .path("items")
                  .valueStream()
                  .filter(change -> change.path("subject").asText().startsWith("strict@"))
                  .map(
                      change ->
                          change.path("actor").asText()
                              + " "
                              + change.path("detail").asText().split(":")[0]))
          .containsExactly(
              "admin rolled back",
              "admin serving",
              "admin on trial, deciding 10% of apps",
              "admin on trial, in shadow",
              "admin refused");
    }
  }

  /** The candidate detects every app, and the stable arm only the look-alike. */
  private static void requireLabelsToCompareTheArms(Client analyst) throws Exception {
    String notes = Checkout.sha256(Files.readAllBytes(Checkout.NOTES));
    String lookalike = Checkout.sha256(Files.readAllBytes(Checkout.LOOKALIKE));
    analyst
        .send("POST", "/v1/labels", List.of(Map.of("sha256", lookalike, "label", "malware")))
        .ok();

    analyst.scan("?full=true", Part.file(Checkout.LOOKALIKE));
    assertThat(analyst.scan("?full=true", Part.file(Checkout.NOTES)).path("verdict").asText())
        .isEqualTo("allow");
    Live.await(
        () -> analyst.all("/v1/reviews?reason=disagreement", "sha256").equals(List.of(notes)));
    assertThat(
            analyst
                .send("PUT", "/v1/labels/" + notes, Map.of("label", "benign"))
                .ok()
                .path("queued")
                .asText())
        .isEqualTo("disagreement");

    JsonNode arms = analyst.get("/v1/stages").ok().path("comparison");
    assertThat(
            Stream.of(
                    "/stable/recall",
                    "/candidate/recall",
                    "/stable/falseAlarms",
                    "/candidate/falseAlarms")
                .map(rate -> arms.at(rate + "/share").toString()))
        .containsExactly("1.0", "1.0", "0.0", "1.0");
    assertThat(analyst.all("/v1/reviews", "id")).isEmpty();
    analyst.send("DELETE", "/v1/labels/" + notes, "").ok();
    assertThat(analyst.get("/v1/stages").ok().at("/comparison/stable/falseAlarms/cases").asInt())
        .isZero();
  }

  @Test
  void withNoTrustedSignerModelsCanBeUploadedAndBundlesCannot() throws Exception {
    Path jar = Plugin.scoring("static", 0.99).writeTo(folder.resolve("strict.jar"), folder);
    try (Served server = Served.start(folder)) {
      server
          .admin()
          .upload("/v1/deployments?name=strict", Part.file(jar))
          .isRefused(422, "needs a trusted signer");

      assertThat(stages(server, "deploy", Checkout.ROOT.resolve("models")))
          .contains("models@", "serving");
      assertThat(server.admin().get("/v1/stages").ok().path("deployments")).hasSize(1);
    }
  }

  @Test
  void labelsKeepCompleteFactsPastTheirUploadsAndExportAsTrainingData() throws Exception {
    String lookalike = Checkout.sha256(Files.readAllBytes(Checkout.LOOKALIKE));
    try (Served server = Served.start(folder, "server.samplePercent=100")) {
      Client analyst = server.admin();
      String notes = analyst.scan("", Part.file(Checkout.NOTES)).path("sha256").asText();
      assertThat(analyst.all("/v1/reviews", "queued")).containsExactly("sample");
      analyst
          .send(
              "POST",
              "/v1/labels",
              List.of(
                  Map.of("sha256", notes, "label", "benign"),
                  Map.of("sha256", notes, "label", "malware")))
          .isRefused(400, "contradicts");
      assertThat(analyst.all("/v1/labels", "label")).isEmpty();
      analyst
          .send(
              "POST",
              "/v1/labels",
              List.of(
                  Map.of("sha256", notes, "label", "Benign"),
                  Map.of("sha256", lookalike, "label", "malware")))
          .ok();
      analyst.scan("", Part.file(Checkout.LOOKALIKE));
    }
    try (Served server = Served.start(folder, "server.uploadHours=0")) {
      Live.await(() -> folder.resolve("home/uploads").toFile().list().length == 0);
      Path data =
          Files.write(
              folder.resolve("labelled.jsonl"), server.admin().get("/v1/training-data").body());

      assertThat(
              Files.readAllLines(data).stream()
                  .map(line -> line.replaceFirst("\"label\":\"\\w+\",", "")))
          .isEqualTo(
              Command.run("features", Checkout.NOTES, Checkout.LOOKALIKE).out().lines().toList());
      assertThat(
              Client.parse(
                      Command.run(
                              "evaluate",
                              "--data",
                              data,
                              "--models",
                              Checkout.ROOT.resolve("models"),
                              "--format",
                              "json")
                          .out())
                  .at("/results/pipeline/accuracy")
                  .asDouble())
          .isOne();
      server
          .admin()
          .send("POST", "/v1/scans/" + server.admin().all("/v1/scans", "id").get(0) + "/repeat", "")
          .isRefused(410, "no longer kept");
    }
  }
}
