package amd.extract.trace.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import amd.api.sample.TcpSegments;
import amd.extract.trace.timeline.Ports;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one packet shows, as far as it was captured. */
final class Dissection {
  private static final int ICMP = 1;
  private static final int TCP = 6;
  private static final int UDP = 17;
  private static final int FRAGMENT = 44;
  private static final int ICMP_6 = 58;

  /** IPv6's hop-by-hop, routing and destination headers, which state their own length. */
  private static final Set<Integer> EXTENSIONS = Set.of(0, 43, 60);

  private static final int DNS_PORT = 53;
  private static final int NO_SUCH_NAME = 3;
  private static final Pattern HTTP_REQUEST =
      Pattern.compile("(GET|POST|PUT|HEAD|DELETE|OPTIONS|PATCH|CONNECT) ");

  /** The names of the packet's events. The first is its protocol, with the port of its service. */
  final List<String> names = new ArrayList<>();

  /** Its source and destination, if it is an IP packet. */
  final List<ByteBuffer> addresses = new ArrayList<>();

  private final ByteBuffer frame;

  /** Where the IP packet ended before it was cut, and where a TCP header and its payload start. */
  private int end;

  private int tcpHeader;
  private int tcpPayload;

  Dissection(Packet packet) {
    frame = packet.frame().order(ByteOrder.BIG_ENDIAN);
    end = (int) Math.min(Integer.MAX_VALUE, packet.wireBytes());
    try {
      Links.ipStart(packet.linkType(), frame).ifPresent(this::readIp);
    } catch (IndexOutOfBoundsException cutAtTheSnapLength) {
      // What came before the cut stands.
    }
    if (names.isEmpty()) {
      names.add(addresses.isEmpty() ? "other" : "ip");
    }
  }

  /** The packet as a TCP segment, if it is one. */
  Optional<TcpSegments.Segment> segment() throws UnknownHostException {
    if (tcpPayload == 0) {
      return Optional.empty();
    }
    int captured = Math.min(tcpPayload, frame.limit());
    return Optional.of(
        new TcpSegments.Segment(
            socket(addresses.get(0), frame.getChar(tcpHeader)),
            socket(addresses.get(1), frame.getChar(tcpHeader + 2)),
            unsigned(tcpHeader + 13),
            Math.max(0, end - tcpPayload),
            frame.slice(captured, frame.limit() - captured).asReadOnlyBuffer()));
  }

  private static InetSocketAddress socket(ByteBuffer address, int port)
      throws UnknownHostException {
    byte[] bytes = new byte[address.remaining()];
    address.get(0, bytes);
    return new InetSocketAddress(InetAddress.getByAddress(bytes), port);
  }

  private void readIp(int start) {
    int version = unsigned(start) >> 4;
    if (version == 4) {
      addresses.addAll(List.of(frame.slice(start + 12, 4), frame.slice(start + 16, 4)));
      limitTo(start, frame.getChar(start + 2));
      // Only the first fragment has the next header.
      if ((frame.getChar(start + 6) & 0x1fff) == 0) {
        readTransport(unsigned(start + 9), start + 4 * (unsigned(start) & 0xf));
      }
    } else if (version == 6) {
      addresses.addAll(List.of(frame.slice(start + 8, 16), frame.slice(start + 24, 16)));
      limitTo(start + 40, frame.getChar(start + 4));
      int protocol = unsigned(start + 6);
      int at = start + 40;
      while (EXTENSIONS.contains(protocol)
          || (protocol == FRAGMENT && frame.getChar(at + 2) >> 3 == 0)) {
        int length = protocol == FRAGMENT ? 8 : 8 * (unsigned(at + 1) + 1);
        protocol = unsigned(at);
        at += length;
      }
      readTransport(protocol, at);
    }
  }

  /** Leaves out a frame's padding. A length of 0 comes from a card that segments by itself. */
  private void limitTo(int start, int length) {
    if (length > 0) {
      end = start + length;
      frame.limit(Math.min(frame.limit(), end));
    }
  }

  private void readTransport(int protocol, int start) {
    if (protocol == ICMP || protocol == ICMP_6) {
      names.add("icmp");
    }
    if (protocol != TCP && protocol != UDP) {
      return;
    }
    int source = frame.getChar(start);
    int destination = frame.getChar(start + 2);
    names.add(
        (protocol == TCP ? "tcp:" : "udp:")
            + Ports.name(Math.min(source, destination), Math.max(source, destination)));
    int payload = start + 8;
    if (protocol == TCP) {
      readFlags(unsigned(start + 13));
      payload = start + 4 * (unsigned(start + 12) >> 4);
      tcpHeader = start;
      tcpPayload = payload;
    }
    if (source == DNS_PORT || destination == DNS_PORT) {
      readDns(payload + (protocol == TCP ? 2 : 0)); // Over TCP, a message starts with its length.
    } else if (protocol == TCP) {
      readStream(payload);
    }
  }

  /** A message has one question. A later segment of a long one does not look like that. */
  private void readDns(int start) {
    int flags = frame.getChar(start + 2);
    if (frame.getChar(start + 4) == 1) {
      names.add(
          flags >> 15 == 0
              ? "dns:query"
              : (flags & 0xf) == NO_SUCH_NAME ? "dns:no-such-name" : "dns:answer");
    }
  }

  private void readFlags(int flags) {
    if ((flags & 0x02) != 0) {
      names.add((flags & 0x10) == 0 ? "tcp:syn" : "tcp:syn-ack");
    }
    if ((flags & 0x01) != 0) {
      names.add("tcp:fin");
    }
    if ((flags & 0x04) != 0) {
      names.add("tcp:rst");
    }
  }

  private void readStream(int payload) {
    int length = Math.min("OPTIONS ".length(), frame.limit() - payload);
    if (length < 6) {
      return;
    }
    Matcher request = HTTP_REQUEST.matcher(ISO_8859_1.decode(frame.slice(payload, length)));
    if (request.lookingAt()) {
      names.add("http:" + request.group(1));
    } else if (frame.getChar(payload) == 0x1603 && unsigned(payload + 5) == 1) {
      names.add("tls:hello"); // A handshake record that starts with a ClientHello.
    }
  }

  private int unsigned(int index) {
    return Byte.toUnsignedInt(frame.get(index));
  }
}
