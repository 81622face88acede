package amd.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.report.Digest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Posts each report, signed as Standard Webhooks 1.0 has it. It follows no redirect. */
public final class Webhook implements Listener {
  private static final String SECRET_PREFIX = "whsec_";
  private static final int MIN_SECRET_BYTES = 24;
  private static final String ALGORITHM = "HmacSHA256";
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final URI address;
  private final SecretKeySpec key;
  private @Nullable HttpClient client;

  /** It throws, with a message for the operator, if a setting cannot work. */
  public Webhook(URI address, String secret) {
    if (!List.of("http", "https").contains(String.valueOf(address.getScheme()))
        || address.getHost() == null) {
      throw new IllegalArgumentException(
          "server.webhook needs an address that starts with https:// or http://");
    }
    String encoded =
        secret.startsWith(SECRET_PREFIX) ? secret.substring(SECRET_PREFIX.length()) : secret;
    byte[] bytes =
        encoded.matches("([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?")
            ? Base64.getDecoder().decode(encoded)
            : new byte[0];
    if (bytes.length < MIN_SECRET_BYTES) {
      throw new IllegalArgumentException(
          "server.webhookSecret needs "
              + MIN_SECRET_BYTES
              + " or more random bytes in Base64, as openssl rand -base64 32 prints them");
    }
    this.address = address;
    key = new SecretKeySpec(bytes, ALGORITHM);
  }

  @Override
  public String name() {
    return "webhook";
  }

  @Override
  public int batchSize() {
    return 1;
  }

  @Override
  public void deliver(List<Digest> reports) throws IOException, InterruptedException {
    client =
        client == null
            ? HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()
            : client;
    for (Digest report : reports) {
      String id = report.id().orElseThrow();
      String time = Long.toString(Instant.now().getEpochSecond());
      HttpRequest request =
          HttpRequest.newBuilder(address)
              .header("Content-Type", "application/json")
              .header("webhook-id", id)
              .header("webhook-timestamp", time)
              .header("webhook-signature", "v1," + sign(id + "." + time + "." + report.json()))
              .POST(HttpRequest.BodyPublishers.ofString(report.json()))
              .build();
      int status = statusOf(client.sendAsync(request, HttpResponse.BodyHandlers.discarding()));
      if (status / 100 != 2) {
        throw new IOException("it answered with the status " + status);
      }
    }
  }

  /** A request's own time limit ends with the headers, and an answer's body may never end. */
  private static int statusOf(Future<HttpResponse<Void>> answer)
      throws IOException, InterruptedException {
    try {
      return answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS).statusCode();
    } catch (TimeoutException e) {
      throw new IOException("it did not answer in " + PATIENCE.toSeconds() + " s", e);
    } catch (ExecutionException e) {
      throw new IOException(String.valueOf(e.getCause()), e);
    } finally {
      answer.cancel(true);
    }
  }

  private String sign(String content) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new AssertionError("every Java platform has " + ALGORITHM, e);
    }
  }
}
