package amd.extract.apk;

import java.util.Arrays;

/** Knows code by its first bytes, since a name proves nothing. */
final class Magic {
  /** How many bytes tell. */
  static final int BYTES = 4;

  private static final byte[] DEX = {'d', 'e', 'x', '\n'};
  private static final byte[] ZIP = {'P', 'K', 3, 4};

  private Magic() {}

  static boolean isDex(byte[] head) {
    return startsWith(head, DEX);
  }

  static boolean isZip(byte[] head) {
    return startsWith(head, ZIP);
  }

  private static boolean startsWith(byte[] head, byte[] magic) {
    return head.length >= BYTES && Arrays.equals(head, 0, BYTES, magic, 0, BYTES);
  }
}
