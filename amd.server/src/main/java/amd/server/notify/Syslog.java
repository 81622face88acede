package amd.server.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.report.Digest;
import amd.report.ReportFormat;
import amd.server.wire.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/**
 * Sends each report as a line of CEF in a message of RFC 5424. Syslog has no receipts, so each
 * batch has a connection of its own, and counts as taken when the receiver has closed that in good
 * order.
 */
public final class Syslog implements Listener {
  /** The facility "log audit". */
  private static final int FACILITY = 13;

  private static final int PATIENCE_SECONDS = 15;

  /** How long to wait for the answer that a port of UDP is closed. */
  private static final int REFUSAL_MILLIS = 100;

  private static final int BATCH_SIZE = 50;

  private final Transport transport;
  private final String host;
  private final int port;
  private final String version;

  private enum Transport {
    UDP,
    TCP,
    TLS
  }

  /**
   * Takes the receiver, and the version of AMD. It throws, with a message for the operator, if that
   * is no receiver.
   */
  public Syslog(URI address, String version) {
    transport =
        Json.constant(Transport.class, String.valueOf(address.getScheme()))
            .filter(
                known ->
                    address.getHost() != null
                        && address.getPort() > 0
                        && address.getPort() <= Character.MAX_VALUE)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "server.syslog needs tcp://HOST:PORT, tls://HOST:PORT or udp://HOST:PORT"));
    host = address.getHost();
    port = address.getPort();
    this.version = version;
  }

  @Override
  public String name() {
    return "syslog";
  }

  @Override
  public int batchSize() {
    return BATCH_SIZE;
  }

  @Override
  public void deliver(List<Digest> reports) throws IOException {
    if (transport == Transport.UDP) {
      sendDatagrams(reports);
      return;
    }
    // An interrupt closes a channel, so a server that stops need not wait for the receiver.
    try (SocketChannel channel = SocketChannel.open()) {
      Socket plain = channel.socket();
      Future<?> alarm = closeLate(channel);
      try {
        plain.connect(new InetSocketAddress(host, port));
        sendStream(transport == Transport.TLS ? secured(plain) : plain, reports);
      } catch (ClosedChannelException e) {
        throw new IOException(
            "it did not take the messages and close in " + PATIENCE_SECONDS + " s", e);
      } finally {
        alarm.cancel(false);
      }
    }
  }

  /** A write has no time limit of its own. */
  private static Future<?> closeLate(SocketChannel channel) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            channel.close();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS, Runnable::run));
  }

  private Socket secured(Socket plain) throws IOException {
    SSLSocket socket =
        (SSLSocket)
            ((SSLSocketFactory) SSLSocketFactory.getDefault())
                .createSocket(plain, host, port, true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    return socket;
  }

  /**
   * RFC 5425 puts its length before a message. Over plain TCP, every receiver takes lines (RFC
   * 6587).
   */
  private void sendStream(Socket socket, List<Digest> reports) throws IOException {
    OutputStream out = new BufferedOutputStream(socket.getOutputStream());
    for (Digest report : reports) {
      String message = message(report);
      out.write(
          (transport == Transport.TLS
                  ? message.getBytes(UTF_8).length + " " + message
                  : message + "\n")
              .getBytes(UTF_8));
    }
    out.flush();
    socket.shutdownOutput();
    socket.getInputStream().transferTo(OutputStream.nullOutputStream());
  }

  private void sendDatagrams(List<Digest> reports) throws IOException {
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.connect(new InetSocketAddress(host, port));
      for (Digest report : reports) {
        byte[] message = message(report).getBytes(UTF_8);
        socket.send(new DatagramPacket(message, message.length));
      }
      socket.setSoTimeout(REFUSAL_MILLIS);
      socket.receive(new DatagramPacket(new byte[1], 1));
    } catch (SocketTimeoutException notRefused) {
      // Silence is the only good answer that UDP has.
    }
  }

  /**
   * The receiver knows our host by the connection, so that field is empty, and no name is looked up
   * for it.
   */
  private String message(Digest report) {
    int severity =
        switch (report.verdict()) {
          case BLOCK -> 2;
          case REVIEW, UNKNOWN -> 4;
          case MONITOR -> 5;
          case ALLOW -> 6;
        };
    return "<"
        + (FACILITY * 8 + severity)
        + ">1 "
        + report.time()
        + " - amd - scan - "
        + ReportFormat.CEF.text(List.of(report), version).strip();
  }
}
