package amd.report;

import java.util.regex.Pattern;

/** Makes foreign text safe to show in a terminal. */
public final class Terminal {
  /** Control codes, line separators, and the invisible marks that can reverse a file's name. */
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Terminal() {}

  /** The text on one line, with each unsafe character spelled as an escape. */
  public static String plain(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(unsafe -> String.format("\\\\u%04x", unsafe.group().codePointAt(0)));
  }
}
