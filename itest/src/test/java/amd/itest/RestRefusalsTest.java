package amd.itest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import amd.itest.Client.Part;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a server refuses: tokens, roles, and wrong calls. */
@Timeout(120)
class RestRefusalsTest {
  private static final List<String> ROLES = List.of("scan", "analyst", "administrator");

  @TempDir static Path folder;
  private static Served server;
  private static Client admin;

  @BeforeAll
  static void start() throws IOException {
    server = Served.start(folder, "server.maxUploadMegabytes=2");
    admin = server.admin();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    assertThat(server.troubles()).isEmpty();
  }

  /** What is expected of each route, said apart from the document that the server goes by. */
  private static String leastRole(String method, String path) {
    String route = method + " " + path;
    if (route.matches(
        "get /(metrics|openapi.json|v1/me|v1/apps/.*)|post /v1/scans|(get|delete) /v1/scans/\\{id}")) {
      return "scan";
    }
    return route.matches(".* /v1/(deployments|tokens|audit|quarantine/).*|put /v1/policy")
        ? "administrator"
        : "analyst";
  }

  @Test
  void everyRouteButHealthRefusesAMissingTokenAndTooWeakARole() {
    List<Client> clients = ROLES.stream().map(role -> server.as("routes-" + role, role)).toList();
    ObjectNode paths = (ObjectNode) admin.get("/openapi.json").ok().path("paths");
    assertThat(new Client(server.address(), "").get("/health").ok().path("status").asText())
        .isEqualTo("ready");
    assertThat(paths.remove("/health")).hasSize(1);
    assertThat(paths.size()).isGreaterThan(20);

    paths.forEachEntry(
        (template, methods) ->
            methods.forEachEntry(
                (method, operation) -> {
                  String path = template.replaceAll("\\{\\w+}", "f".repeat(64));
                  String verb = method.toUpperCase(Locale.ROOT);
                  String least = leastRole(method, template);
                  assertThat(operation.path("x-role").asText()).as(template).isEqualTo(least);
                  new Client(server.address(), "")
                      .send(verb, path, "")
                      .isRefused(401, "Authorization: Bearer");
                  new Client(server.address(), "wrong")
                      .send(verb, path, "")
                      .isRefused(401, "not known");
                  for (int role = 0; role < ROLES.size(); role++) {
                    Client.Reply reply = clients.get(role).send(verb, path, "");
                    if (role < ROLES.indexOf(least)) {
                      reply.isRefused(403, "needs the role " + least);
                    } else {
                      assertThat(reply.status())
                          .as(verb + " " + path)
                          .isNotIn(401, 403)
                          .isLessThan(500);
                    }
                  }
                }));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "GET    | /v1/nothing              |                     | 404 | /openapi.json",
        "PUT    | /v1/scans                |                     | 405 | takes GET, POST",
        "POST   | /v1/scans                | text                | 415 | multipart/form-data",
        "POST   | /v1/scans?wiat=false     |                     | 400 | no parameter \"wiat\"",
        "POST   | /v1/scans?wait=no        |                     | 400 | true or false",
        "GET    | /v1/scans?limit=0        |                     | 400 | from 1 to 1000",
        "GET    | /v1/scans?limit=1&limit=2|                     | 400 | twice",
        "GET    | /v1/scans?verdict=bad    |                     | 400 | block, review",
        "GET    | /v1/scans?since=today    |                     | 400 | 2027-01-31",
        "GET    | /v1/scans?cursor=-1      |                     | 400 | next",
        "GET    | /v1/scans?format=table   |                     | 400 | json, jsonl",
        "GET    | /v1/scans?q=%ff          |                     | 400 | query",
        "GET    | /v1/apps/abc             |                     | 400 | 64 hexadecimal",
        "GET    | /ui/..%2Fopenapi.json    |                     | 400 | Ambiguous",
        "POST   | /v1/tokens               | {                   | 400 | not JSON",
        "POST   | /v1/tokens               | []                  | 400 | JSON object",
        "POST   | /v1/tokens               | {\"name\":\"x\"}    | 400 | needs the key \"role\"",
        "POST   | /v1/labels               | [{\"hash\":1}]      | 400 | entry 1 cannot have the key",
        "DELETE | /v1/tokens/admin         |                     | 409 | itself",
        "POST   | /v1/deployments?name=..  |                     | 400 | starts with a letter",
        "POST   | /v1/deployments/x/promote|                     | 404 | no version of x"
      })
  void aWrongCallIsRefusedWithItsCause(
      String method, String path, String body, int status, String cause) {
    admin.send(method, path, Objects.toString(body, "")).isRefused(status, cause);
  }

  @Test
  void aWrongOrOversizedUploadLeavesNothingBehind() throws IOException {
    File uploads = folder.resolve("home/uploads").toFile();
    List<String> before = List.of(uploads.list());
    Part app = Part.file(Checkout.NOTES);
    byte[] huge = Client.form(new Part("file", "huge.apk", new byte[20 << 20]));

    admin
        .post("/v1/scans", HttpRequest.BodyPublishers.ofByteArray(huge))
        .isRefused(413, "server.maxUploadMegabytes");
    admin
        .post(
            "/v1/scans",
            HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(huge)))
        .isRefused(413, "which is 2");
    admin
        .post("/v1/scans", HttpRequest.BodyPublishers.ofByteArray(huge, 0, 9999))
        .isRefused(400, "not a whole multipart form");
    admin.upload("/v1/scans", app, app).isRefused(400, "one part named file");
    admin.upload("/v1/scans", Part.trace("a", "b")).isRefused(400, "needs a part named file");
    admin
        .upload("/v1/scans", app, new Part("wait", "", new byte[1]))
        .isRefused(400, "in the query");
    admin
        .upload("/v1/deployments?name=x", new Part("file", "../x.jar", new byte[1]))
        .isRefused(400, "../x.jar");

    assertThat(uploads.list()).containsExactlyInAnyOrderElementsOf(before);
    assertThat(admin.all("/v1/queue", "id")).isEmpty();
  }

  @Test
  void aTokenIsStoredAsItsHashAndEndsWhenItIsRevoked() throws IOException {
    Client client = server.as("short-lived", "analyst");
    assertThat(client.get("/v1/me").ok().path("role").asText()).isEqualTo("analyst");
    try (Stream<Path> files = Files.walk(folder.resolve("home"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1).contains(client.token())).isFalse();
        assertThat(Files.readString(file, ISO_8859_1).contains(Served.ADMIN)).isFalse();
      }
    }

    admin.send("DELETE", "/v1/tokens/short-lived", "").ok();

    client.get("/v1/me").isRefused(401, "revoked");
    admin
        .send("POST", "/v1/tokens", Map.of("name", "short-lived", "role", "scan"))
        .isRefused(409, "once had");
    assertThat(admin.all("/v1/audit", "detail"))
        .startsWith("revoked", "created, with the role analyst");
  }
}
