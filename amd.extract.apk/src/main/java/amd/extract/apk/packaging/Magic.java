package amd.extract.apk.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Knows code by its first bytes, since a name proves nothing. A name can only add to what is looked
 * at.
 */
final class Magic {
  /** How many bytes tell code. */
  static final int BYTES = 5;

  /** How many tell a tar archive, whose mark comes after its first name. */
  static final int ARCHIVE_BYTES = 262;

  static final String OTHER_ARCHIVE = "it is an archive of another kind than ZIP; unpack it first";

  /** The starts of gzip, bzip2, xz, Zstandard, 7z, RAR and tar, in Latin-1. */
  private static final Pattern OTHER_ARCHIVES =
      Pattern.compile(
          "(?s)\\x1f\\x8b|BZh\\d|\\xfd7zXZ|\\x28\\xb5\\x2f\\xfd|7z\\xbc\\xaf|Rar!|.{257}ustar");

  /** With the first digit of its version. */
  private static final byte[] DEX = {'d', 'e', 'x', '\n', '0'};

  private static final byte[] ZIP = {'P', 'K', 3, 4};
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};
  private static final List<String> ENDINGS =
      List.of(".apk", ".apks", ".xapk", ".apkm", ".aab", ".dex");

  private Magic() {}

  static boolean isDex(byte[] head) {
    return startsWith(head, DEX);
  }

  static boolean isZip(byte[] head) {
    return startsWith(head, ZIP);
  }

  static boolean isGzip(byte[] head) {
    return startsWith(head, GZIP);
  }

  static boolean isCode(byte[] head) {
    return isDex(head) || isZip(head);
  }

  static boolean isOtherArchive(byte[] head) {
    return OTHER_ARCHIVES.matcher(new String(head, ISO_8859_1)).lookingAt();
  }

  private static boolean startsWith(byte[] head, byte[] magic) {
    return head.length >= magic.length
        && Arrays.equals(head, 0, magic.length, magic, 0, magic.length);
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
