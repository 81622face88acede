package amd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.internal.Server;
import amd.report.Terminal;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;

/**
 * A running server, as its administrator calls it. The token is never an argument, which other
 * users could read.
 */
final class RemoteServer {
  static final String TOKEN = "AMD_TOKEN";
  private static final Duration CONNECT_TIME = Duration.ofSeconds(10);

  private final String address;
  private final String token;
  private final SummaryFormat format;

  RemoteServer(String address, SummaryFormat format) {
    if (!address.matches("(?i)https?://[^\\s/?#]+(/[^\\s?#]*)?")) {
      throw new IllegalArgumentException(
          "--server needs an address such as http://127.0.0.1:8080, not \"" + address + "\"");
    }
    this.address = address.replaceFirst("/+$", "");
    this.format = format;
    token =
        Stream.of(TOKEN, Server.ADMIN_TOKEN)
            .map(name -> Objects.toString(System.getenv(name), "").strip())
            .filter(value -> value.matches("\\p{Graph}+"))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "--server needs a token in " + TOKEN + " or " + Server.ADMIN_TOKEN));
  }

  /** The stages, the deployments and the trial. */
  String overview() throws IOException, InterruptedException {
    return send(request("stages", ""));
  }

  /** Does something to a version, given the rest of its path and any more of the query. */
  String change(String method, Path version, String action, String query)
      throws IOException, InterruptedException {
    return send(
        request("deployments/" + encoded(nameOf(version)) + "/" + action, query)
            .method(method, HttpRequest.BodyPublishers.noBody()));
  }

  /**
   * Uploads a bundle, a model file, or the files in a folder. It is named as a local one would be.
   */
  String deploy(Path candidate, String query) throws IOException, InterruptedException {
    Path whole = candidate.toAbsolutePath().normalize();
    if (Files.notExists(whole)) {
      throw new NoSuchFileException(candidate.toString());
    }
    String boundary = UUID.randomUUID().toString();
    List<HttpRequest.BodyPublisher> body = new ArrayList<>();
    try (Stream<Path> files =
        Files.isDirectory(whole) ? Files.list(whole).sorted() : Stream.of(whole)) {
      for (Path file :
          files
              .filter(
                  each ->
                      Files.isRegularFile(each)
                          && !String.valueOf(each.getFileName()).startsWith("."))
              .toList()) {
        body.add(
            HttpRequest.BodyPublishers.ofString(
                "--"
                    + boundary
                    + "\r\nContent-Disposition: form-data; name=\"file\"; filename*=UTF-8''"
                    + encoded(String.valueOf(file.getFileName()))
                    + "\r\n\r\n"));
        body.add(HttpRequest.BodyPublishers.ofFile(file));
        body.add(HttpRequest.BodyPublishers.ofString("\r\n"));
      }
    }
    body.add(HttpRequest.BodyPublishers.ofString("--" + boundary + "--\r\n"));

    return send(
        request("deployments", "&name=" + encoded(nameOf(whole)) + query)
            .header("Content-Type", "multipart/form-data; boundary=" + boundary)
            .POST(
                HttpRequest.BodyPublishers.concat(body.toArray(HttpRequest.BodyPublisher[]::new))));
  }

  /** So the path that was uploaded can stand for its name later. */
  private static String nameOf(Path candidate) {
    return String.valueOf(candidate.normalize().getFileName())
        .replaceFirst("(?i)\\.(jar|model)$", "");
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private HttpRequest.Builder request(String path, String query) {
    return HttpRequest.newBuilder(
            URI.create(
                address
                    + "/v1/"
                    + path
                    + "?format="
                    + format.name().toLowerCase(Locale.ROOT)
                    + query))
        .header("Authorization", "Bearer " + token);
  }

  /** What a server says is text here, whoever runs it. */
  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIME)
            .build();
    HttpResponse<String> answer;
    try {
      answer = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (SSLHandshakeException e) {
      throw new IOException(
          "cannot trust "
              + address
              + ": "
              + e.getMessage()
              + "; name a private certificate with -Djavax.net.ssl.trustStore=FILE and -Djavax.net.ssl.trustStorePassword=PASSWORD in AMD_JAVA_OPTS",
          e);
    } catch (IOException e) {
      if (e instanceof SSLException || String.valueOf(e.getMessage()).contains("status line")) {
        throw new IOException(
            address + " answers in another protocol; is it http:// or https://?", e);
      }
      throw new IOException(
          "cannot reach "
              + address
              + ": "
              + Objects.toString(e.getMessage(), "nothing answers there"),
          e);
    }
    if (answer.statusCode() / 100 != 2) {
      throw new IOException(detail(answer));
    }
    return answer
        .body()
        .lines()
        .map(Terminal::plain)
        .collect(Collectors.joining(System.lineSeparator()));
  }

  private String detail(HttpResponse<String> answer) throws IOException {
    if (answer.headers().allValues("Content-Type").contains("application/problem+json")) {
      try (JsonParser json = new JsonFactory().createParser(answer.body())) {
        while (json.nextToken() != null) {
          if (json.hasToken(JsonToken.VALUE_STRING) && "detail".equals(json.currentName())) {
            return json.getText();
          }
        }
      }
    }
    return address + " answered with the status " + answer.statusCode();
  }
}
