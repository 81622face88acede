package amd.train.stages.rows;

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
    return (int) parse(key, String.valueOf(values.get(key)), min, Integer.MAX_VALUE, true);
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
    String expected =
        whole ? "a whole number of at least " + (int) min : "a number from " + min + " to " + max;
    throw new IllegalArgumentException(
        "the setting " + kind + "." + key + " needs " + expected + ", not \"" + text + "\"");
  }
}
