package amd.addon.traffic.flow;

import amd.api.sample.TcpSegments;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One TCP connection as words: its port and server, and then what went which way. */
final class Connection {
  private static final int FIN = 0x01;
  private static final int SYN = 0x02;
  private static final int RST = 0x04;
  private static final int ACK = 0x10;

  /** BERT reads no more of a text. */
  private static final int MAX_WORDS = 24;

  private final InetSocketAddress server;
  private final List<String> words = new ArrayList<>();
  private String serverName = "";
  private boolean spoken;

  /** How many of its bytes are in the picture. */
  int pictured;

  /** Where the handshake was missed, the lower port is the server's. */
  Connection(TcpSegments.Segment first) {
    boolean toServer =
        (first.flags() & SYN) == 0
            ? first.destination().getPort() <= first.source().getPort()
            : opens(first);
    server = toServer ? first.destination() : first.source();
  }

  private static boolean opens(TcpSegments.Segment segment) {
    return (segment.flags() & (SYN | ACK)) == SYN;
  }

  /** Whether a segment starts another connection between the same two ports. */
  boolean isEndedBy(TcpSegments.Segment segment) {
    return spoken && opens(segment);
  }

  /** Takes a segment, and returns the HTTP request that it starts, if any. */
  Optional<String> add(TcpSegments.Segment segment) {
    boolean out = segment.destination().equals(server);
    spoken |= !opens(segment);
    if (words.size() < MAX_WORDS) {
      describe(segment, out)
          .filter(word -> words.isEmpty() || !words.get(words.size() - 1).equals(word))
          .ifPresent(words::add);
    }
    if (out && serverName.isEmpty()) {
      serverName = Openings.serverName(segment.payload()).orElse("");
    }
    return out ? Openings.request(segment.payload()) : Optional.empty();
  }

  /** A size is rounded down to a power of two. A bare acknowledgement says nothing. */
  private static Optional<String> describe(TcpSegments.Segment segment, boolean out) {
    if ((segment.flags() & (RST | FIN | SYN)) != 0) {
      return Optional.of(
          (segment.flags() & RST) != 0
              ? "reset"
              : (segment.flags() & FIN) != 0 ? "close" : out ? "open" : "accept");
    }
    return segment.payloadBytes() == 0
        ? Optional.empty()
        : Optional.of((out ? "out " : "in ") + Integer.highestOneBit(segment.payloadBytes()));
  }

  String text() {
    return "tcp " + server.getPort() + " " + serverName + " " + String.join(" ", words);
  }
}
