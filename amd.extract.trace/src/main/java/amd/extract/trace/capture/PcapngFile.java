package amd.extract.trace.capture;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * The pcapng format. Byte order belongs to a section; link type and clock, to an interface in it.
 */
final class PcapngFile extends CaptureFile {
  /** The type of a section header, which reads the same in both byte orders. */
  static final int SECTION = 0x0a0d0d0a;

  private static final int BYTE_ORDER_MAGIC = 0x1a2b3c4d;
  private static final int INTERFACE = 1;
  private static final int OBSOLETE_PACKET = 2;
  private static final int SIMPLE_PACKET = 3;
  private static final int ENHANCED_PACKET = 6;
  private static final int OPTION_RESOLUTION = 9;
  private static final int OPTION_OFFSET = 14;
  private static final int MAX_INTERFACES = 1 << 16;

  private final List<Interface> interfaces = new ArrayList<>();

  private record Interface(int linkType, double ticksPerSecond, long offsetSeconds) {}

  PcapngFile(InputStream in) {
    super(in);
  }

  @Override
  Packet read() throws IOException {
    try {
      Optional<Packet> packet = Optional.empty();
      while (packet.isEmpty()) {
        packet = readBlock();
      }
      return packet.get();
    } catch (IndexOutOfBoundsException e) {
      throw damaged("a block is too short, or names an interface that the section lacks");
    }
  }

  private Optional<Packet> readBlock() throws IOException {
    ByteBuffer header = take(8);
    int type = header.getInt(0);
    int taken = 8;
    if (type == SECTION) {
      order =
          take(4).order(ByteOrder.BIG_ENDIAN).getInt() == BYTE_ORDER_MAGIC
              ? ByteOrder.BIG_ENDIAN
              : ByteOrder.LITTLE_ENDIAN;
      interfaces.clear();
      taken += 4;
    }
    long length = unsigned(header.order(order), 4);
    ByteBuffer body = take(length - taken - 4);
    if (unsigned(take(4), 0) != length) {
      throw damaged("the two lengths of a block differ");
    }
    if (type == INTERFACE && interfaces.size() < MAX_INTERFACES) {
      interfaces.add(readInterface(body));
    }
    return switch (type) {
      case ENHANCED_PACKET -> Optional.of(timedPacket(interfaces.get(body.getInt(0)), body));
      case OBSOLETE_PACKET -> Optional.of(timedPacket(interfaces.get(body.getChar(0)), body));
      case SIMPLE_PACKET ->
          Optional.of(
              new Packet(
                  OptionalLong.empty(),
                  interfaces.get(0).linkType(),
                  unsigned(body, 0),
                  frame(body, 4, unsigned(body, 0))));
      default -> Optional.empty();
    };
  }

  private static Interface readInterface(ByteBuffer body) {
    double ticksPerSecond = 1e6;
    long offsetSeconds = 0;
    // An option is a code, a length, and a value that is padded to four bytes.
    for (int at = 8; at + 8 <= body.limit(); at += 4 + (body.getChar(at + 2) + 3) / 4 * 4) {
      if (body.getChar(at) == OPTION_RESOLUTION) {
        int exponent = body.get(at + 4);
        ticksPerSecond = Math.pow(exponent < 0 ? 2 : 10, exponent & 0x7f);
      } else if (body.getChar(at) == OPTION_OFFSET) {
        offsetSeconds = body.getLong(at + 4);
      }
    }
    return new Interface(body.getChar(0), ticksPerSecond, offsetSeconds);
  }

  private static Packet timedPacket(Interface source, ByteBuffer body) {
    long ticks = unsigned(body, 4) << Integer.SIZE | unsigned(body, 8);
    long micros =
        Math.round(ticks / (source.ticksPerSecond() / 1e6))
            + TimeUnit.SECONDS.toMicros(source.offsetSeconds());
    return new Packet(
        OptionalLong.of(micros),
        source.linkType(),
        unsigned(body, 16),
        frame(body, 20, unsigned(body, 12)));
  }

  private static ByteBuffer frame(ByteBuffer body, int from, long length) {
    return body.slice(from, (int) Math.min(length, body.limit() - from));
  }
}
