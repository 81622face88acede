package amd.itest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddonsTest {
  @TempDir static Path folder;

  @BeforeAll
  static void train() throws Exception {
    Addons.train();
  }

  private static Command scan(Path models, Object... more) throws Exception {
    return Command.run(
        Stream.concat(
                Stream.of("scan", "--plugins", Addons.PLUGINS, "--models", models), Stream.of(more))
            .toArray());
  }

  private static JsonNode stage(JsonNode report, String role) {
    return report
        .path("stages")
        .valueStream()
        .filter(stage -> stage.path("role").asText().equals(role))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void trainingMeasuresEachRoleAndItsFamilies() throws Exception {
    JsonNode heldOut = Client.parse(Addons.train().out());

    assertThat(heldOut.path("results").fieldNames())
        .toIterable()
        .containsExactly("frequency", "image", "sequence", "traffic", "pipeline");
    assertThat(Addons.ROLES)
        .allSatisfy(
            role ->
                assertThat(heldOut.path("familyAccuracy").path(role).asDouble())
                    .isGreaterThan(0.8));
  }

  @Test
  void aHeadLearnsFromTheirEmbeddingsAndEachExplainsItself() throws Exception {
    Path capture = Addons.recordings(Addons.SPY).get(1);
    List<JsonNode> reports =
        scan(Addons.MODELS, "--format", "jsonl", "--explain", Addons.SPY.getParent(), capture)
            .out()
            .lines()
            .map(Client::parse)
            .toList();

    JsonNode spy = reports.get(1);
    assertThat(spy.path("fusion").asText()).isEqualTo("embeddings");
    assertThat(spy.at("/family/name").asText()).isEqualTo("Spyware");
    assertThat(reports.get(0).has("family")).isFalse();
    Map.of(
            "frequency",
            "count:execve",
            "image",
            "region:",
            "sequence",
            "api:android.telephony",
            "traffic",
            "flow:http post")
        .forEach(
            (role, part) ->
                assertThat(stage(spy, role).path("evidence").findValuesAsText("feature"))
                    .anyMatch(name -> name.startsWith(part)));
    assertThat(reports.get(2).path("cautions")).isEmpty();
    assertThat(reports.get(2).path("score").asDouble()).isGreaterThan(0.5);
  }

  @Test
  void thePackedModelJudgesReportsOfWindowsProgramsAndNoOthers() throws Exception {
    Path reports = Files.createDirectory(folder.resolve("reports"));
    String report =
        "{\"behavior\":{\"processes\":[{\"calls\":[{\"api\":\"%s\"},{\"api\":\"%s\"}]}]}}";
    Files.writeString(reports.resolve("a.json"), report.formatted("NtClose", "RegOpenKeyExW"));
    Files.writeString(
        reports.resolve("b.json"), report.formatted("getDeviceId", "sendTextMessage"));

    Command scan = Command.run("scan", "--plugins", Addons.PLUGINS, "--format", "jsonl", reports);

    assertThat(
            scan.out()
                .lines()
                .map(line -> stage(Client.parse(line), "sequence").path("outcome").asText()))
        .containsExactly("scored", "abstained");
  }

  @Test
  void aModelOfAppsDoesNotJudgeAWindowsProgramAndThoseWithoutOneSayHowToTrain() throws Exception {
    Path models = Files.createDirectory(folder.resolve("either"));
    Files.copy(Addons.MODELS.resolve("image.image.model"), models.resolve("image.image.model"));
    Files.createFile(models.resolve("fusion.either.model"));
    Path inputs = Files.createDirectory(folder.resolve("inputs"));
    try (ZipFile jar = new ZipFile(Checkout.jar("amd.lib.ort").toFile())) {
      Files.copy(
          jar.getInputStream(jar.getEntry("ai/onnxruntime/native/win-x64/onnxruntime4j_jni.dll")),
          inputs.resolve("a.dll"));
    }

    Command scan = scan(models, inputs, Addons.SPY);

    assertThat(scan.out())
        .contains(
            "no stage could judge this Windows program",
            "image: its model reads only an app's code",
            "family: Spyware",
            "note: traffic: it has no model")
        .containsPattern("(review|block) +(0\\.\\d\\d) .*image \\2 ")
        .doesNotContain("not-an-app");
  }
}
