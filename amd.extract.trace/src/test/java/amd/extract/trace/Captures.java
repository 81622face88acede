package amd.extract.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;

/** Builds packets and capture files, with addresses from the ranges for documentation. */
final class Captures {
  static final int RAW_IP = 101;
  static final int SYN = 2;
  static final int ACK = 16;

  private Captures() {}

  static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Stream.of(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  static byte[] tcp(int port, int flags, String payload) {
    return join(
        hex(String.format("c000 %04x 00000000 00000000 50%02x ffff 0000 0000", port, flags)),
        payload.getBytes(ISO_8859_1));
  }

  static byte[] dns(int flags) {
    return hex(String.format("0035 c000 0014 0000 0001 %04x 0001 0000 0000 0000", flags));
  }

  static byte[] ipv4(int protocol, byte[] payload) {
    return join(
        hex(
            String.format(
                "4500 %04x 0000 4000 40%02x 0000 c0000201 c0000202",
                20 + payload.length, protocol)),
        payload);
  }

  /** With a hop-by-hop header before the payload. */
  static byte[] ipv6(int protocol, byte[] payload) {
    String address = "20010db8" + "0".repeat(23);
    return join(
        hex(
            String.format(
                "60000000 %04x 00 40 %s1 %s2 %02x00 000000000000",
                8 + payload.length, address, address, protocol)),
        payload);
  }

  /** Packets one second apart. */
  static byte[] pcap(ByteOrder order, int linkType, long firstSecond, byte[]... frames) {
    ByteBuffer file = ByteBuffer.allocate(1 << 16).order(order);
    file.putInt(0xa1b2c3d4)
        .putShort((short) 2)
        .putShort((short) 4)
        .putLong(0)
        .putInt(65535)
        .putInt(linkType);
    for (int i = 0; i < frames.length; i++) {
      file.putInt((int) firstSecond + i)
          .putInt(0)
          .putInt(frames[i].length)
          .putInt(frames[i].length)
          .put(frames[i]);
    }
    return Arrays.copyOf(file.array(), file.position());
  }

  /** A section whose clock counts milliseconds, with packets one second apart. */
  static byte[] pcapng(ByteOrder order, int linkType, long firstSecond, byte[]... frames) {
    ByteBuffer file = ByteBuffer.allocate(1 << 16).order(order);
    file.putInt(0x0a0d0d0a)
        .putInt(28)
        .putInt(0x1a2b3c4d)
        .putShort((short) 1)
        .putShort((short) 0)
        .putLong(-1)
        .putInt(28);
    file.putInt(1).putInt(32).putShort((short) linkType).putShort((short) 0).putInt(0);
    file.putShort((short) 9).putShort((short) 1).put(hex("03000000")).putInt(0).putInt(32);
    for (int i = 0; i < frames.length; i++) {
      int padded = (frames[i].length + 3) / 4 * 4;
      long millis = 1000 * (firstSecond + i);
      file.putInt(6)
          .putInt(32 + padded)
          .putInt(0)
          .putInt((int) (millis >> 32))
          .putInt((int) millis);
      file.putInt(frames[i].length)
          .putInt(frames[i].length)
          .put(Arrays.copyOf(frames[i], padded))
          .putInt(32 + padded);
    }
    return Arrays.copyOf(file.array(), file.position());
  }
}
