package amd.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import amd.itest.Client.Part;
import amd.tools.fixture.App;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fluenda.parcefone.parser.CEFParser;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The calls that a security suite makes, against one server. */
@Timeout(120)
class RestTest {
  private static final String HOSTILE = "=1+1|<b>\u001b[2J\nact=allow {0}\\";

  @TempDir static Path folder;
  private static Served server;
  private static Client admin;

  @BeforeAll
  static void start() throws IOException {
    server = Served.start(folder);
    admin = server.admin();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    assertThat(server.troubles()).isEmpty();
  }

  private static Part app(String packageName) throws IOException {
    return Part.file(new App(packageName).writeTo(Files.createTempFile(folder, "app", ".apk")));
  }

  private static JsonNode comparable(JsonNode report) {
    ObjectNode copy = report.deepCopy();
    copy.path("stages").forEach(stage -> ((ObjectNode) stage).remove("micros"));
    return copy.without(
        List.of(
            "id",
            "state",
            "received",
            "finished",
            "submitter",
            "cached",
            "quarantined",
            "file",
            "recordings",
            "pipeline"));
  }

  @Test
  void aReportIsThatOfTheCommandLineAndNamesNoFileOfTheServer() throws Exception {
    Path trace = Files.writeString(folder.resolve("run.strace"), Logs.harmless(5));
    JsonNode local =
        Client.parse(
            Command.run(
                    "scan", "--format", "jsonl", "--explain", "--trace", trace, Checkout.LOOKALIKE)
                .out());

    JsonNode remote =
        admin.scan(
            "?explain=true&reference=case%207",
            Part.trace("run.strace", Logs.harmless(5)), Part.file(Checkout.LOOKALIKE));
    JsonNode broken =
        admin.scan("", Part.file(Checkout.NOTES), Part.trace("notes.txt", "no calls"));

    assertThat(((ObjectNode) remote).remove("reference").asText()).isEqualTo("case 7");
    assertThat(comparable(remote)).isEqualTo(comparable(local));
    assertThat(remote.at("/recordings/0").asText()).isEqualTo("run.strace");
    assertThat(broken.path("verdict").asText()).isEqualTo("unknown");
    assertThat(broken.path("problems").toString())
        .contains("notes.txt")
        .doesNotContain(folder.toString());
  }

  @Test
  void anUploadIsAnAppUnlessItsCallerSaysOtherwiseAndFactsVouchForNoHash() {
    String claimed = "ab".repeat(32);
    Part facts =
        new Part(
            "file",
            "f.json",
            ("{\"sha256\":\"" + claimed + "\",\"permissions\":[]}").getBytes(UTF_8));

    assertThat(admin.scan("", facts).at("/problems/0/code").asText()).isEqualTo("not-an-app");
    assertThat(admin.scan("?input=facts", facts).path("verdict").asText()).isEqualTo("allow");
    assertThat(admin.scan("?input=facts", facts).path("cached").asBoolean()).isFalse();
    admin.get("/v1/apps/" + claimed).isRefused(404, "no app");
    assertThat(
            admin
                .scan(
                    "?input=facts",
                    new Part("file", "two", "{\"permissions\":[]}\n{}".getBytes(UTF_8)))
                .at("/problems/0/message")
                .asText())
        .contains("one JSON object");
    assertThat(
            admin
                .scan("?input=recording", new Part("file", "log", Logs.harmless(5).getBytes(UTF_8)))
                .path("score")
                .isNumber())
        .isTrue();
  }

  @Test
  void aQueuedScanIsSeenByItsCallerAndByAnalystsAndByNoOtherToken() throws Exception {
    Client mine = server.as("mine", "scan");
    Client.Reply accepted = mine.upload("/v1/scans?wait=false", app("com.example.queued"));
    JsonNode report = mine.report(accepted.ok());

    assertThat(accepted.status()).isEqualTo(202);
    assertThat(admin.get(accepted.header("Location")).ok()).isEqualTo(report);
    server.as("other", "scan").get(accepted.header("Location")).isRefused(404, "no scan");
    mine.send("DELETE", accepted.header("Location"), "").isRefused(409, "ended already");
    assertThat(
            mine.get("/v1/apps/" + report.path("sha256").asText().toUpperCase(Locale.ROOT))
                .ok()
                .at("/latest/id"))
        .isEqualTo(report.path("id"));
    assertThat(
            admin
                .send("POST", accepted.header("Location") + "/repeat?explain=true", "")
                .ok()
                .has("evidence"))
        .isTrue();
  }

  @Test
  void aVerdictIsReusedOnlyWhileTheModelsThePolicyAndTheRecordingsAreTheSame() throws Exception {
    Part app = app("com.example.cached");
    Function<Part[], Boolean> reused = parts -> admin.scan("", parts).path("cached").asBoolean();
    Part[] alone = {app};
    Part[] traced = {app, Part.trace("a", Logs.harmless(3))};

    assertThat(
            Stream.of(
                    alone,
                    alone,
                    traced,
                    traced,
                    new Part[] {app, Part.trace("a", Logs.harmless(4))})
                .map(reused))
        .containsExactly(false, true, false, true, false);
    assertThat(admin.scan("?cache=false", app).path("cached").asBoolean()).isFalse();
    assertThat(admin.scan("?full=true", app).path("cached").asBoolean()).isFalse();
    JsonNode renamed =
        admin.scan(
            "", new Part("file", "other.apk", app.content()), Part.trace("b", Logs.harmless(3)));
    assertThat(renamed.toString())
        .contains("\"cached\":true", "\"file\":\"other.apk\"", "\"recordings\":[\"b\"]");

    admin.send("PUT", "/v1/policy", "deny sha256 " + Checkout.sha256(app.content())).ok();
    admin
        .send("PUT", "/v1/policy", "application/x-www-form-urlencoded", "# a titleblock 0.9")
        .isRefused(415, "--data-binary");
    admin.send("PUT", "/v1/policy", "deny everything").isRefused(422, "line 1");
    assertThat(admin.scan("", app).toString())
        .contains("\"cached\":false", "\"verdict\":\"block\"");
    Files.writeString(folder.resolve("home/policy.txt"), "# none\n");
    Live.await(() -> admin.get("/v1/policy").text().equals("# none\n"));
    assertThat(admin.scan("", app).toString())
        .contains("\"cached\":false", "\"verdict\":\"allow\"");

    Path plugin = Plugin.scoring("static", 0.5).writeTo(folder.resolve("staged/half.jar"), folder);
    Files.move(plugin, folder.resolve("home/plugins/half.jar"));
    Live.await(() -> admin.all("/v1/audit", "subject").get(0).startsWith("half@"));
    assertThat(reused.apply(alone)).isFalse();
    Files.delete(folder.resolve("home/plugins/half.jar"));
    Live.await(() -> admin.all("/v1/audit", "detail").get(0).equals("retired"));
    assertThat(Stream.of(alone, alone).map(reused)).containsExactly(false, true);
    assertThat(admin.all("/v1/audit", "topic")).filteredOn("policy"::equals).hasSize(2);
  }

  @Test
  void aScanThatCouldNotJudgeAnAppHidesNoEarlierVerdict() throws IOException {
    Part app = app("com.example.judged");
    JsonNode judged = admin.scan("", app);

    assertThat(admin.scan("", app, Part.trace("empty", "")).path("verdict").asText())
        .isEqualTo("unknown");
    assertThat(admin.get("/v1/apps/" + judged.path("sha256").asText()).ok().at("/latest/id"))
        .isEqualTo(judged.path("id"));
  }

  @Test
  void uploadsGoOnWhenAnOperatorHasDeletedTheirFolder() throws IOException {
    String id = admin.scan("", Part.file(Checkout.NOTES)).path("id").asText();
    Files.move(folder.resolve("home/uploads"), folder.resolve("cleared"));

    admin.send("POST", "/v1/scans/" + id + "/repeat", "").isRefused(410, "no longer kept");
    assertThat(admin.scan("?cache=false", Part.file(Checkout.NOTES)).path("verdict").asText())
        .isEqualTo("allow");
  }

  @Test
  void anAppThatIsUploadedAgainTakesItsRoomOnce() throws IOException {
    Part app = app("com.example.popular");
    List<Path> kept =
        Stream.of(app, app)
            .map(
                each ->
                    folder.resolve(
                        "home/uploads/"
                            + admin.scan("?cache=false", each).path("id").asText()
                            + ".0.upload"))
            .toList();

    assertThat(Files.isSameFile(kept.get(0), kept.get(1))).isTrue();
    assertThat(kept.get(1)).hasBinaryContent(app.content());
  }

  @Test
  void theHistoryIsFilteredAndPaged() throws IOException {
    Part app = app("com.example.paged");
    List<JsonNode> scans =
        Stream.generate(() -> admin.scan("", app)).limit(5).collect(Collectors.toList());
    Collections.reverse(scans);
    List<String> ids = scans.stream().map(scan -> scan.path("id").asText()).toList();

    assertThat(admin.all("/v1/scans?package=com.example.paged&limit=2", "id")).isEqualTo(ids);
    assertThat(admin.all("/v1/scans?q=EXAMPLE.PAG&verdict=Allow&since=2020-01-01", "id"))
        .isEqualTo(ids);
    assertThat(
            admin.all(
                "/v1/scans?q=example.pag&until=" + scans.get(2).path("received").asText(), "id"))
        .isEqualTo(ids.subList(3, 5));
    assertThat(admin.all("/v1/scans?q=example_pag", "id")).isEmpty();
    Client.Reply page = admin.get("/v1/scans?format=jsonl&limit=3&package=com.example.paged");
    assertThat(page.text().lines().map(Client::parse)).isEqualTo(scans.subList(0, 3));
    assertThat(
            admin.all(
                "/v1/scans?package=com.example.paged&limit=2&cursor=" + page.header("Next-Cursor"),
                "id"))
        .isEqualTo(ids.subList(3, 5));
  }

  @Test
  void hostileNamesStayTextInFormatsThatOtherPeoplesReadersAccept() throws Exception {
    Part app = new Part("file", HOSTILE, app(HOSTILE).content());
    JsonNode report = admin.scan("?explain=true", app, Part.trace(HOSTILE, HOSTILE));
    Function<String, String> as =
        format -> admin.get("/v1/scans/" + report.path("id").asText() + "?format=" + format).text();

    assertThat(List.of(report.path("file").asText(), report.path("package").asText()))
        .containsOnly(HOSTILE);
    assertThat(Stream.of("json", "csv", "sarif", "ecs", "cef").map(as))
        .noneMatch(text -> text.contains("\u001b"));
    assertThat(as.apply("csv").lines()).hasSize(2).last().asString().startsWith("\"'=1+1");
    assertThat(Client.parse(as.apply("ecs")).at("/event/id")).isEqualTo(report.path("id"));
    assertThat(as.apply("cef").lines()).hasSize(1);
    assertThat(new CEFParser().parse(as.apply("cef").strip()).getExtension(true, true))
        .containsOnlyKeys(
            "rt",
            "act",
            "filePath",
            "fileHash",
            "cfp1",
            "cfp1Label",
            "cs1",
            "cs1Label",
            "cs2",
            "cs2Label",
            "externalId",
            "msg")
        .containsEntry("act", "unknown");
    try (InputStream schema = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
      assertThat(
              SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                  .getSchema(schema)
                  .validate(admin.get("/v1/scans?format=sarif").ok()))
          .isEmpty();
    }
  }

  @Test
  void theMetricsCountEachScan() {
    ToDoubleFunction<String> metric =
        name ->
            admin
                .get("/metrics")
                .text()
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow();
    double before = metric.applyAsDouble("amd_scans_total{verdict=\"review\"}");

    admin.scan("", Part.file(Checkout.LOOKALIKE));

    assertThat(metric.applyAsDouble("amd_scans_total{verdict=\"review\"}")).isEqualTo(before + 1);
    assertThat(metric.applyAsDouble("amd_ready")).isOne();
  }
}
