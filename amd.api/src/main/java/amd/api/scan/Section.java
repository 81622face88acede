package amd.api.scan;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The settings of one section, as text, for a {@link Configurable} to read. A wrong one is an error
 * that says what would be right.
 */
public record Section(String name, Map<String, ?> values) {
  private static final int MAX_COUNT = 999_999_999;

  /** Throws if it has any other key. */
  public void allowOnly(List<String> keys) {
    for (String key : values.keySet()) {
      if (!keys.contains(key)) {
        throw new IllegalArgumentException(
            "there is no setting "
                + name
                + "."
                + key
                + "; that section has "
                + String.join(", ", keys));
      }
    }
  }

  /** A value, or an empty text. */
  public String text(String key) {
    return Objects.toString(values.get(key), "").strip();
  }

  /** A whole number of at least 1. */
  public int count(String key, int byDefault) {
    return number(key, byDefault, 1, MAX_COUNT);
  }

  /** A whole number within two bounds, which are not negative. */
  public int number(String key, int byDefault, int least, int most) {
    if (!values.containsKey(key)) {
      return byDefault;
    }
    int number = text(key).matches("\\d{1,9}") ? Integer.parseInt(text(key)) : -1;
    if (number < least || number > most) {
      throw wrong(
          key,
          "a whole number "
              + (most >= MAX_COUNT && !text(key).matches("\\d{10,}")
                  ? "of at least " + least
                  : "from " + least + " to " + Math.min(most, MAX_COUNT)));
    }
    return number;
  }

  /** Whether a setting is {@code true}. One that is left out is not. */
  public boolean flag(String key) {
    if (values.containsKey(key) && !text(key).matches("(?i)true|false")) {
      throw wrong(key, "true or false");
    }
    return Boolean.parseBoolean(text(key));
  }

  /**
   * The error for a value that is not what is needed. It quotes the value, so is not for secrets.
   */
  public IllegalArgumentException wrong(String key, String needed) {
    return new IllegalArgumentException(
        name + "." + key + " needs " + needed + ", not \"" + text(key) + "\"");
  }
}
