package amd.extract.apk.packaging;

import java.util.Arrays;
import java.util.List;

/**
 * Knows code by its first bytes, since a name proves nothing. A name can only add to what is looked
 * at.
 */
final class Magic {
  /** How many bytes tell. */
  static final int BYTES = 4;

  private static final byte[] DEX = {'d', 'e', 'x', '\n'};
  private static final byte[] ZIP = {'P', 'K', 3, 4};
  private static final List<String> ENDINGS =
      List.of(".apk", ".apks", ".xapk", ".apkm", ".aab", ".dex");

  private Magic() {}

  static boolean isDex(byte[] head) {
    return startsWith(head, DEX);
  }

  static boolean isZip(byte[] head) {
    return startsWith(head, ZIP);
  }

  static boolean isCode(byte[] head) {
    return isDex(head) || isZip(head);
  }

  private static boolean startsWith(byte[] head, byte[] magic) {
    return head.length >= BYTES && Arrays.equals(head, 0, BYTES, magic, 0, BYTES);
  }

  /**
   * macOS puts a twin that starts with {@code ._} beside each file in an archive or on a foreign
   * disk.
   */
  static boolean isNamedAsApp(String path) {
    for (String ending : ENDINGS) {
      if (endsWith(path, ending)) {
        return !path.startsWith("._", path.lastIndexOf('/') + 1);
      }
    }
    return false;
  }

  static boolean isNamedAsCode(String path) {
    return endsWith(path, ".jar") || isNamedAsApp(path);
  }

  static boolean endsWith(String path, String ending) {
    return path.regionMatches(true, path.length() - ending.length(), ending, 0, ending.length());
  }
}
