package amd.runtime.config;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The settings of one section, as text. A wrong one is an error that says what would be right. */
public record Section(String name, Map<String, ?> values) {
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
    if (values.containsKey(key) && !text(key).matches("[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException(
          name + "." + key + " needs a whole number of at least 1, not \"" + text(key) + "\"");
    }
    return values.containsKey(key) ? Integer.parseInt(text(key)) : byDefault;
  }
}
