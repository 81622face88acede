package amd.api.train;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A trainer's settings as numbers. A wrong value is an error that says what would be right. */
public record Settings(String kind, Map<String, String> values) {

  /** A number within bounds. */
  public double number(String key, double min, double max) {
    return parse(key, String.valueOf(values.get(key)), min, max, false);
  }

  /** A whole number that is at least {@code min}. */
  public int count(String key, int min) {
    return count(key, min, Integer.MAX_VALUE);
  }

  /** A whole number within bounds. */
  public int count(String key, int min, int max) {
    return (int) parse(key, String.valueOf(values.get(key)), min, max, true);
  }

  /** True or false. */
  public boolean flag(String key) {
    String text = String.valueOf(values.get(key));
    if (!text.matches("(?i)true|false")) {
      throw wrong(key, "true or false", text);
    }
    return Boolean.parseBoolean(text);
  }

  /** One of some lower-case words. */
  public String oneOf(String key, String... words) {
    String text = String.valueOf(values.get(key));
    return Stream.of(words)
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(() -> wrong(key, String.join(" or ", words), text));
  }

  /** Positive whole numbers with dashes between them, as in {@code 200-100-50}. */
  public List<Integer> counts(String key) {
    return Stream.of(String.valueOf(values.get(key)).split("-", -1))
        .map(text -> (int) parse(key, text, 1, Integer.MAX_VALUE, true))
        .toList();
  }

  private double parse(String key, String text, double min, double max, boolean whole) {
    double value;
    try {
      value = whole ? Integer.parseInt(text) : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      value = Double.NaN;
    }
    if (value >= min && value <= max) {
      return value;
    }
    String upTo = max < Integer.MAX_VALUE ? " and at most " + (int) max : "";
    throw wrong(
        key,
        whole
            ? "a whole number of at least " + (int) min + upTo
            : "a number from " + min + " to " + max,
        text);
  }

  private IllegalArgumentException wrong(String key, String expected, String text) {
    return new IllegalArgumentException(
        "the setting " + kind + "." + key + " needs " + expected + ", not \"" + text + "\"");
  }
}
