package amd.addon.traffic.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the first bytes of a client's segment say in the clear. */
final class Openings {
  private static final Pattern REQUEST =
      Pattern.compile("(GET|POST|PUT|HEAD|DELETE|OPTIONS|PATCH|CONNECT) (\\S+)");
  private static final Pattern HOST = header("Host");
  private static final Pattern AGENT = header("User-Agent");

  /** A query's values identify the user, and its keys tell what is sent. */
  private static final Pattern VALUE = Pattern.compile("=[^&]*");

  private static final Pattern NUMBER = Pattern.compile("\\p{XDigit}{16,}|\\d+");

  /** A handshake record of TLS, and the type of a ClientHello in it. */
  private static final int HANDSHAKE = 0x1603;

  private static final int CLIENT_HELLO = 1;

  /** The headers of the record and of the message, the version, and the random bytes. */
  private static final int BEFORE_SESSION_ID = 5 + 4 + 2 + 32;

  private Openings() {}

  private static Pattern header(String name) {
    return Pattern.compile("\n" + name + ":[ \t]*([^\r\n]*)", Pattern.CASE_INSENSITIVE);
  }

  /** An HTTP/1 request as its method, host, path and user agent. */
  static Optional<String> request(ByteBuffer payload) {
    if (payload.remaining() < "GET /".length() || "GPHDOC".indexOf(payload.get(0)) < 0) {
      return Optional.empty();
    }
    CharSequence text = ISO_8859_1.decode(payload.duplicate());
    Matcher request = REQUEST.matcher(text);
    if (!request.lookingAt()) {
      return Optional.empty();
    }
    String path = NUMBER.matcher(VALUE.matcher(request.group(2)).replaceAll("")).replaceAll("0");
    return Optional.of(
        String.join(" ", "http", request.group(1), value(HOST, text), path, value(AGENT, text)));
  }

  private static String value(Pattern header, CharSequence text) {
    Matcher found = header.matcher(text);
    return found.find() ? found.group(1) : "";
  }

  /** The server that a ClientHello names, by RFC 8446 and RFC 6066. */
  static Optional<String> serverName(ByteBuffer payload) {
    if (payload.remaining() < BEFORE_SESSION_ID
        || payload.getChar(0) != HANDSHAKE
        || payload.get(5) != CLIENT_HELLO) {
      return Optional.empty();
    }
    try {
      int at = BEFORE_SESSION_ID;
      at += 1 + Byte.toUnsignedInt(payload.get(at));
      at += 2 + payload.getChar(at); // The cipher suites.
      at +=
          1
              + Byte.toUnsignedInt(payload.get(at))
              + 2; // The compression methods, and the extensions' length.
      while (payload.getChar(at) != 0) {
        at += 4 + payload.getChar(at + 2);
      }
      return Optional.of(
          ISO_8859_1.decode(payload.slice(at + 9, payload.getChar(at + 7))).toString());
    } catch (IndexOutOfBoundsException notInThisSegment) {
      return Optional.empty();
    }
  }
}
