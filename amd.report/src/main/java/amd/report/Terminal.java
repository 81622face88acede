package amd.report;

import java.util.regex.Pattern;

/** Makes foreign text safe to show in a terminal. */
public final class Terminal {
  /** Control codes, line separators, and the invisible marks that can reverse a file's name. */
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Terminal() {}

  /** The text on one line, with each unsafe character spelled as an escape. */
  public static String plain(String text) {
    return isPrintableAscii(text)
        ? text
        : UNSAFE
            .matcher(text)
            .replaceAll(unsafe -> String.format("\\\\u%04x", unsafe.group().codePointAt(0)));
  }

  /** Nearly all text is, and the pattern takes longer over a row than the scan did. */
  private static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
