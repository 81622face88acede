package amd.extract.trace.capture;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/** The pcap format: a header of 24 bytes, and one of 16 before each packet. */
final class PcapFile extends CaptureFile {
  private static final int MICROSECONDS = 0xa1b2c3d4;
  private static final int NANOSECONDS = 0xa1b23c4d;

  /** libpcap's MAXIMUM_SNAPLEN for the link types that we read. */
  private static final int MAX_PACKET_BYTES = 1 << 18;

  private int ticksPerMicro;
  private int linkType;

  PcapFile(InputStream in) {
    super(in);
  }

  static boolean hasMagic(int firstWord) {
    return isMagic(firstWord) || isMagic(Integer.reverseBytes(firstWord));
  }

  private static boolean isMagic(int word) {
    return word == MICROSECONDS || word == NANOSECONDS;
  }

  @Override
  Packet read() throws IOException {
    if (ticksPerMicro == 0) {
      ByteBuffer header = take(24);
      order = isMagic(header.getInt(0)) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
      ticksPerMicro = header.order(order).getInt(0) == NANOSECONDS ? 1000 : 1;
      linkType = header.getInt(20) & 0xffff; // The upper bits describe a frame check sequence.
    }
    ByteBuffer record = take(16);
    long micros =
        TimeUnit.SECONDS.toMicros(unsigned(record, 0)) + unsigned(record, 4) / ticksPerMicro;
    if (unsigned(record, 8) > MAX_PACKET_BYTES) {
      throw damaged("a packet claims a length of " + unsigned(record, 8));
    }
    return new Packet(
        OptionalLong.of(micros), linkType, unsigned(record, 12), take(unsigned(record, 8)));
  }
}
