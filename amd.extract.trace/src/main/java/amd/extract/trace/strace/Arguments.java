package amd.extract.trace.strace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import amd.api.sample.Event;
import amd.extract.trace.timeline.Areas;
import amd.extract.trace.timeline.Ports;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a call by what it acts on. It uses only what every way of recording prints, so that {@code
 * -y}, {@code -s} and {@code -x} change nothing.
 */
final class Arguments {
  private static final String BINDER = "BINDER_WRITE_READ";

  /** The same request from an strace that has no name for it, in 32 and 64 bits. */
  private static final Pattern BINDER_NUMBER =
      Pattern.compile("0xc0(18|30)6201|_IOC\\(_IOC_READ\\|_IOC_WRITE, 0x62, 0x0?1,");

  private static final Pattern FAMILY = Pattern.compile("[AP]F_(\\w+)");
  private static final Pattern PORT = Pattern.compile("port=htons\\((\\d{1,5})\\)");
  private static final Pattern HEX = Pattern.compile("(\\\\x\\p{XDigit}{2})++");
  private static final String INTERNET = "inet";

  /** Linux's usual ceiling on descriptors. */
  private static final int MAX_DESCRIPTOR = 1 << 20;

  private final Words<String> words = new Words<>(Function.identity());
  private final BitSet internetSockets = new BitSet();

  /** Reads from just after the opening bracket. */
  Call qualify(Call call, Lines line) {
    return switch (call.operand) {
      case NONE -> call;
      case PATH -> byPath(call, line);
      case REQUEST -> byRequest(call, line);
      case FAMILY, ADDRESS -> byAddress(call, line);
      case DESCRIPTOR -> byDescriptor(call, line);
    };
  }

  /** Reads from the start of the result, and notes the descriptor of a new Internet socket. */
  Call finish(Call call, Lines line) {
    if (line.peek() == '-' || line.peek() == '?') {
      line.skipPast(' ');
      return line.peek() == 'E' ? call.failing(words.read(line)) : call;
    }
    if (call.event(true).topic() == Event.Topic.NETWORK
        && (call.operand == Call.Operand.FAMILY || call.name.startsWith("accept"))) {
      markInternet(line);
    }
    return call;
  }

  private void markInternet(Lines line) {
    if (line.atDigit()) {
      internetSockets.set(descriptor(line));
    }
  }

  private static int descriptor(Lines line) {
    return (int) Math.floorMod(line.digits(), (long) MAX_DESCRIPTOR);
  }

  private Call byDescriptor(Call call, Lines line) {
    if (internetSockets.isEmpty() || !line.atDigit()) {
      return call;
    }
    int descriptor = descriptor(line);
    if (call.name.equals("close")) {
      internetSockets.clear(descriptor);
    }
    return internetSockets.get(descriptor) ? call.on(INTERNET, Event.Topic.NETWORK) : call;
  }

  private static Call byPath(Call call, Lines line) {
    if (!skipPastQuote(line)) {
      return call;
    }
    int from = line.at;
    String path = skipPastQuote(line) ? line.since(from) : "\"";
    path = path.substring(0, path.length() - 1);
    if (path.startsWith("\\x") && HEX.matcher(path).matches()) {
      path = new String(HexFormat.of().withPrefix("\\x").parseHex(path), ISO_8859_1);
    }
    return call.on(Areas.of(path), Event.Topic.SYSTEM);
  }

  private static boolean skipPastQuote(Lines line) {
    while (line.at < line.end && line.peek() != '"') {
      line.at = Math.min(line.end, line.at + (line.peek() == '\\' ? 2 : 1));
    }
    return line.skip('"');
  }

  private Call byRequest(Call call, Lines line) {
    line.skipPast(',');
    line.skipSpaces();
    String request;
    if (line.peek() >= 'A' && line.peek() <= 'Z') {
      request = words.read(line);
    } else {
      request = BINDER_NUMBER.matcher(line.rest()).lookingAt() ? BINDER : "other";
    }
    return call.on(request, request.equals(BINDER) ? Event.Topic.IPC : Event.Topic.SYSTEM);
  }

  private Call byAddress(Call call, Lines line) {
    String arguments = line.rest();
    Matcher family = FAMILY.matcher(arguments);
    String name = family.find() ? family.group(1) : "";
    if (name.equals("UNIX") || name.equals("LOCAL") || name.equals("FILE")) {
      return call.on("unix", Event.Topic.IPC);
    }
    if (!name.startsWith("INET")) {
      return call.on("other", Event.Topic.SYSTEM);
    }
    Matcher port = PORT.matcher(arguments);
    if (!port.find()) {
      return call.on(INTERNET, Event.Topic.NETWORK);
    }
    markInternet(line);
    return call.on(
        INTERNET + ":" + Ports.name(Integer.parseInt(port.group(1))), Event.Topic.NETWORK);
  }
}
