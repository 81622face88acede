package amd.server.wire;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** SHA-256, in lower-case hexadecimal. */
public final class Sha256 {
  private static final Pattern HASH = Pattern.compile("\\p{XDigit}{64}");

  private Sha256() {}

  /** A digest that has read nothing. */
  public static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }

  /** The hash of some bytes. */
  public static String of(byte[] bytes) {
    return HexFormat.of().formatHex(start().digest(bytes));
  }

  /** A hash as a caller typed it. It refuses any other text, with the name of its place. */
  public static String parse(String text, String place) {
    if (!HASH.matcher(text.strip()).matches()) {
      throw Refusal.Status.BAD_REQUEST.because(place + " needs a SHA-256 of 64 hexadecimal digits");
    }
    return text.strip().toLowerCase(Locale.ROOT);
  }
}
