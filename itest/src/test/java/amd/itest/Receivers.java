package amd.itest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The other ends of a server's listeners, on loopback. */
final class Receivers {
  private Receivers() {}

  /** A receiver of webhooks, which keeps those whose signature holds. */
  static final class Hook implements AutoCloseable {
    private static final byte[] SECRET = "a secret of thirty-two bytes....".getBytes(UTF_8);

    private final HttpServer http =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Queue<String> bodies = new ConcurrentLinkedQueue<>();
    volatile Predicate<String> takes = body -> true;

    Hook() throws IOException {
      http.createContext(
          "/",
          exchange -> {
            try (exchange) {
              String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
              UnaryOperator<String> header =
                  name -> exchange.getRequestHeaders().getFirst("webhook-" + name);
              boolean taken =
                  header
                          .apply("signature")
                          .equals(
                              "v1,"
                                  + sign(
                                      header.apply("id")
                                          + "."
                                          + header.apply("timestamp")
                                          + "."
                                          + body))
                      && takes.test(body);
              if (taken) {
                bodies.add(body);
              }
              exchange.sendResponseHeaders(taken ? 204 : 500, -1);
            }
          });
      http.start();
    }

    private static String sign(String content) throws IOException {
      try {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(SECRET, "HmacSHA256"));
        return Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(UTF_8)));
      } catch (GeneralSecurityException e) {
        throw new IOException(e);
      }
    }

    String settings() {
      return "server.webhook=http://127.0.0.1:"
          + http.getAddress().getPort()
          + "/\nserver.webhookSecret=whsec_"
          + Base64.getEncoder().encodeToString(SECRET);
    }

    List<String> bodies() {
      return List.copyOf(bodies);
    }

    Set<String> ids() {
      return bodies.stream()
          .map(body -> Client.parse(body).path("id").asText())
          .collect(Collectors.toSet());
    }

    @Override
    public void close() {
      http.stop(0);
    }
  }

  /** A receiver of syslog over TCP. Until it is asked for lines, it is one that hangs. */
  static final class Syslog implements AutoCloseable {
    private final ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

    Syslog() throws IOException {}

    String settings() {
      return "server.syslog=tcp://127.0.0.1:" + socket.getLocalPort();
    }

    /** Resets the next connection, as a receiver does that dies with messages unread. */
    void drop() throws IOException {
      try (Socket connection = socket.accept()) {
        connection.setSoLinger(true, 0);
      }
    }

    Set<String> lines(int count) throws IOException {
      Set<String> lines = new HashSet<>();
      while (lines.size() < count) {
        try (Socket connection = socket.accept()) {
          new String(connection.getInputStream().readAllBytes(), UTF_8).lines().forEach(lines::add);
        }
      }
      return lines;
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }
}
