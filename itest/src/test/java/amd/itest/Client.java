package amd.itest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Calls a server with a token. It holds every answer against the OpenAPI document. */
record Client(String address, String token) {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String BOUNDARY = "a-boundary-for-tests";

  record Reply(int status, HttpHeaders headers, byte[] body) {
    String text() {
      return new String(body, UTF_8);
    }

    String header(String name) {
      return headers.firstValue(name).orElse("");
    }

    JsonNode json() {
      return parse(text());
    }

    JsonNode ok() {
      assertThat(status).as(text()).isBetween(200, 299);
      return json();
    }

    void isRefused(int expected, String cause) {
      assertThat(status).as(text()).isEqualTo(expected);
      assertThat(header("Content-Type")).isEqualTo("application/problem+json");
      assertThat(json().path("status").asInt()).isEqualTo(expected);
      assertThat(json().path("detail").asText()).contains(cause);
    }
  }

  record Part(String field, String name, byte[] content) {
    static Part file(Path file) {
      try {
        return new Part("file", file.getFileName().toString(), Files.readAllBytes(file));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    static Part trace(String name, String log) {
      return new Part("trace", name, log.getBytes(UTF_8));
    }

    /** For {@code input=facts}. A stage sees the name. */
    static Part facts(String name) {
      return new Part(
          "file", "facts.json", ("{\"file\":\"" + name + "\",\"permissions\":[]}").getBytes(UTF_8));
    }
  }

  static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (IOException e) {
      throw new AssertionError("not JSON: " + text, e);
    }
  }

  Reply get(String path) {
    return send("GET", path, "");
  }

  /** Takes text, or anything else to be sent as JSON. */
  Reply send(String method, String path, Object body) {
    String text = body instanceof String given ? given : JSON.valueToTree(body).toString();
    return send(method, path, "text/plain", text);
  }

  Reply send(String method, String path, String type, String body) {
    return send(
        request(path)
            .header("Content-Type", type)
            .method(method, HttpRequest.BodyPublishers.ofString(body)));
  }

  Reply upload(String path, Part... parts) {
    return post(path, HttpRequest.BodyPublishers.ofByteArray(form(parts)));
  }

  Reply post(String path, HttpRequest.BodyPublisher form) {
    return send(
        request(path)
            .header("Content-Type", "multipart/form-data; boundary=" + BOUNDARY)
            .POST(form));
  }

  JsonNode scan(String query, Part... parts) {
    return upload("/v1/scans" + query, parts).ok();
  }

  /** Waits for a scan's report. */
  JsonNode report(JsonNode accepted) throws InterruptedException {
    String path = "/v1/scans/" + accepted.path("id").asText();
    Live.await(() -> get(path).ok().has("verdict"));
    return get(path).ok();
  }

  /** One key of every item, on all pages of a list. */
  List<String> all(String path, String key) {
    List<String> values = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page =
          get(cursor.isEmpty()
                  ? path
                  : path + (path.contains("?") ? "&" : "?") + "cursor=" + cursor)
              .ok();
      page.path("items").forEach(item -> values.add(item.path(key).asText()));
      cursor = page.path("next").textValue();
    }
    return values;
  }

  static byte[] form(Part... parts) {
    ByteArrayOutputStream form = new ByteArrayOutputStream();
    for (Part part : parts) {
      form.writeBytes(
          ("--"
                  + BOUNDARY
                  + "\r\nContent-Disposition: form-data; name=\""
                  + part.field()
                  + "\"; filename*=UTF-8''"
                  + URLEncoder.encode(part.name(), UTF_8).replace("+", "%20")
                  + "\r\n\r\n")
              .getBytes(UTF_8));
      form.writeBytes(part.content());
      form.writeBytes("\r\n".getBytes(UTF_8));
    }
    form.writeBytes(("--" + BOUNDARY + "--\r\n").getBytes(UTF_8));
    return form.toByteArray();
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address + path));
    return token.isEmpty() ? request : request.header("Authorization", "Bearer " + token);
  }

  private static Reply send(HttpRequest.Builder builder) {
    HttpRequest request = builder.build();
    try {
      HttpResponse<byte[]> answer = HTTP.send(request, HttpResponse.BodyHandlers.ofByteArray());
      Reply reply = new Reply(answer.statusCode(), answer.headers(), answer.body());
      OpenApi.check(request.method(), request.uri().getPath(), reply);
      return reply;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
