package amd.server.http;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.ArrayByteBufferPool;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * The one socket. It is a Jetty of our own, and not the bundle's whiteboard: there a port that is
 * taken would only be logged, and any plugin could publish a servlet that asks for no token.
 */
public final class Endpoint implements Closeable {
  /** None waits for a scan or for an upload, so a few are enough. */
  private static final int MAX_THREADS = 64;

  /**
   * An upload is read, hashed and written in pieces of this size. Smaller ones cost the kernel
   * more.
   */
  private static final int INPUT_BYTES = 1 << 18;

  private static final int POOLED_BYTES = 1 << 25;

  private static final int ACCEPT_QUEUE = 1024;
  private static final long IDLE_MILLIS = 30_000;

  /** How long the last answers may take to be sent. */
  private static final long STOP_MILLIS = 2_000;

  private final Server jetty;
  private final ServerConnector connector;
  private final boolean secure;

  /** A PKCS #12 file with the server's key and certificate. */
  public record Tls(Path keyStore, String password) {}

  /** Binds the socket. Callers wait until {@link #start}. */
  public Endpoint(InetSocketAddress address, Optional<Tls> tls) throws IOException {
    QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS);
    threads.setName("amd-http");
    jetty =
        new Server(
            threads,
            null,
            new ArrayByteBufferPool.Quadratic(
                0, INPUT_BYTES, Integer.MAX_VALUE, POOLED_BYTES, POOLED_BYTES));
    jetty.setStopTimeout(STOP_MILLIS);
    jetty.setErrorHandler(Endpoint::answerJettysRefusal);
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    http.setInputBufferSize(INPUT_BYTES);
    secure = tls.isPresent();
    List<ConnectionFactory> protocols = new ArrayList<>();
    if (tls.isPresent()) {
      // There is one certificate, and it is the client's task to check its name.
      http.addCustomizer(new SecureRequestCustomizer(false));
      protocols.add(new SslConnectionFactory(context(tls.get()), "http/1.1"));
    }
    protocols.add(new HttpConnectionFactory(http));
    connector = new ServerConnector(jetty, protocols.toArray(ConnectionFactory[]::new));
    connector.setHost(address.getHostString());
    connector.setPort(address.getPort());
    connector.setAcceptQueueSize(ACCEPT_QUEUE);
    connector.setIdleTimeout(IDLE_MILLIS);
    jetty.addConnector(connector);
    try {
      connector.open();
    } catch (IOException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new IOException(
          "cannot listen on "
              + address.getHostString()
              + ", port "
              + address.getPort()
              + ": "
              + Objects.toString(cause.getMessage(), "no such host"),
          e);
    }
  }

  private static SslContextFactory.Server context(Tls tls) throws IOException {
    try {
      KeyStore keys = KeyStore.getInstance(tls.keyStore().toFile(), tls.password().toCharArray());
      boolean hasKey = false;
      for (String alias : Collections.list(keys.aliases())) {
        hasKey |= keys.isKeyEntry(alias);
      }
      if (!hasKey) {
        throw new IOException("it holds no private key");
      }
      SslContextFactory.Server context = new SslContextFactory.Server();
      context.setKeyStore(keys);
      context.setKeyStorePassword(tls.password());
      return context;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException(
          "cannot load server.keyStore " + tls.keyStore() + ": " + e.getMessage(), e);
    }
  }

  /** Such as of a request that is not HTTP. */
  private static boolean answerJettysRefusal(
      Request request, Response response, Callback callback) {
    Answer.Whole problem =
        Problems.of(
            response.getStatus(),
            Objects.toString(
                request.getAttribute(ErrorHandler.ERROR_MESSAGE), "the request is not valid"));
    problem.headers().forEach(response.getHeaders()::put);
    response.write(true, ByteBuffer.wrap(problem.body()), callback);
    return true;
  }

  /** Starts to answer, and returns the address. */
  public String start(Dispatcher dispatcher) throws IOException {
    jetty.setHandler(new GracefulHandler(dispatcher));
    try {
      jetty.start();
    } catch (Exception e) {
      throw new IOException("cannot start to answer: " + e.getMessage(), e);
    }
    String host = connector.getHost();
    return (secure ? "https://" : "http://")
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + connector.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    try (connector) {
      jetty.stop();
    } catch (TimeoutException slowCaller) {
      // Jetty has stopped all the same.
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
