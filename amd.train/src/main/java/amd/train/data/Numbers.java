package amd.train.data;

import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as people and spreadsheets write them. */
final class Numbers {
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d{1,2})?");
  private static final Pattern GROUPED =
      Pattern.compile(
          "[-+]?[1-9]\\d{0,2}(?<mark>[,. '\\u202f])\\d{3}(\\k<mark>\\d{3})*((?!\\k<mark>)[.,]\\d+)?");
  private static final Pattern ONE_MARK = Pattern.compile("[-+]?[1-9]\\d{0,2}(?<mark>[,.])\\d{3}");

  private Numbers() {}

  /**
   * Whether a cell such as {@code 1,234} is a thousand to some and one to others. It is not if its
   * mark is the table's usual decimal sign, which is the comma exactly where semicolons separate.
   */
  static boolean isAmbiguous(String cell, char separator) {
    Matcher number = ONE_MARK.matcher(cell);
    return number.matches() && !number.group("mark").equals(separator == ';' ? "," : ".");
  }

  /** The value of a cell that is not ambiguous, unless it is text. */
  static OptionalDouble parse(String cell) {
    if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("yes")) {
      return OptionalDouble.of(1);
    }
    if (cell.equalsIgnoreCase("false") || cell.equalsIgnoreCase("no")) {
      return OptionalDouble.of(0);
    }
    if (PLAIN.matcher(cell).matches()) {
      return OptionalDouble.of(Double.parseDouble(cell.replace(',', '.')));
    }
    Matcher grouped = GROUPED.matcher(cell);
    return grouped.matches()
        ? parse(cell.replace(grouped.group("mark"), ""))
        : OptionalDouble.empty();
  }
}
