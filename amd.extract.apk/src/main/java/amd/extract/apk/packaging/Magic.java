package amd.extract.apk.packaging;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Knows code by its first bytes, since a name proves nothing. A name can only add to what is looked
 * at.
 */
final class Magic {
  /** How many bytes tell any kind. A tar archive's mark comes after its first name. */
  static final int BYTES = 262;

  static final String OTHER_ARCHIVE = "it is an archive of another kind than ZIP; unpack it first";

  /** The starts of xz, Zstandard, 7z and RAR. */
  private static final byte[][] OTHER_ARCHIVES =
      Stream.of("fd377a585a", "28b52ffd", "377abcaf", "52617221")
          .map(HexFormat.of()::parseHex)
          .toArray(byte[][]::new);

  /** A digit follows, which is the size of its blocks. */
  private static final byte[] BZIP2 = {'B', 'Z', 'h'};

  private static final byte[] TAR = {'u', 's', 't', 'a', 'r'};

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
    for (byte[] magic : OTHER_ARCHIVES) {
      if (startsWith(head, magic)) {
        return true;
      }
    }
    return isGzip(head) || isBzip2(head) || isTar(head);
  }

  private static boolean isBzip2(byte[] head) {
    return head.length > BZIP2.length
        && startsWith(head, BZIP2)
        && Character.isDigit(head[BZIP2.length]);
  }

  private static boolean isTar(byte[] head) {
    return head.length >= BYTES
        && Arrays.equals(head, BYTES - TAR.length, BYTES, TAR, 0, TAR.length);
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

  /** As in {@code app.apk.xz}. */
  static boolean isNamedAsPackedApp(String path) {
    return isNamedAsApp(path.substring(0, Math.max(0, path.lastIndexOf('.'))));
  }

  static boolean isNamedAsCode(String path) {
    return endsWith(path, ".jar") || isNamedAsApp(path);
  }

  static boolean endsWith(String path, String ending) {
    return path.regionMatches(true, path.length() - ending.length(), ending, 0, ending.length());
  }
}
