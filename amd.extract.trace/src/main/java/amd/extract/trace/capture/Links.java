package amd.extract.trace.capture;

import java.nio.ByteBuffer;
import java.util.OptionalInt;
import java.util.Set;

/** Finds the IP packet in a frame. */
final class Links {
  private static final int BSD_LOOPBACK = 0;
  private static final int ETHERNET = 1;
  private static final int OPENBSD_LOOPBACK = 108;
  private static final int LINUX_COOKED = 113;
  private static final int LINUX_COOKED_2 = 276;

  /** LINKTYPE_RAW, _IPV4 and _IPV6, and the two numbers that DLT_RAW has in old files. */
  private static final Set<Integer> RAW = Set.of(101, 228, 229, 12, 14);

  private static final Set<Integer> FRAMED =
      Set.of(BSD_LOOPBACK, ETHERNET, OPENBSD_LOOPBACK, LINUX_COOKED, LINUX_COOKED_2);

  /** The EtherTypes of 802.1Q and 802.1ad tags, and the one in use before 802.1ad. */
  private static final Set<Integer> VLAN = Set.of(0x8100, 0x88a8, 0x9100);

  private static final Set<Integer> IP = Set.of(0x0800, 0x86dd);

  private Links() {}

  static boolean isKnown(int linkType) {
    return RAW.contains(linkType) || FRAMED.contains(linkType);
  }

  /** Where the IP header starts, or empty if the frame carries something else. */
  static OptionalInt ipStart(int linkType, ByteBuffer frame) {
    return switch (linkType) {
      case BSD_LOOPBACK, OPENBSD_LOOPBACK -> OptionalInt.of(4);
      case ETHERNET -> afterTags(frame, 12, 14);
      case LINUX_COOKED -> afterTags(frame, 14, 16);
      case LINUX_COOKED_2 -> afterTags(frame, 0, 20);
      default -> OptionalInt.of(0);
    };
  }

  private static OptionalInt afterTags(ByteBuffer frame, int typeIndex, int headerBytes) {
    int type = frame.getChar(typeIndex);
    int start = headerBytes;
    while (VLAN.contains(type)) {
      type = frame.getChar(start + 2);
      start += 4;
    }
    return IP.contains(type) ? OptionalInt.of(start) : OptionalInt.empty();
  }
}
