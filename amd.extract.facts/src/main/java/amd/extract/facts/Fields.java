package amd.extract.facts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The members of one JSON object, by type. Keys match in any letter case. A value of the wrong type
 * is an {@link IllegalArgumentException} that names its key.
 */
final class Fields {
  private final Map<String, Object> members = new HashMap<>();

  Fields(@Nullable Object value) {
    if (!(value instanceof Map<?, ?> object)) {
      throw new IllegalArgumentException("a JSON object was expected");
    }
    for (Map.Entry<?, ?> member : object.entrySet()) {
      if (members.put(Keys.asWeSpellIt(String.valueOf(member.getKey())), member.getValue())
          != null) {
        throw new IllegalArgumentException("\"" + member.getKey() + "\" is given twice");
      }
    }
  }

  Set<String> keys() {
    return members.keySet();
  }

  /** Text, or a number or boolean as text. */
  Optional<String> text(String key) {
    Object value = members.get(key);
    if (value instanceof Map || value instanceof List) {
      throw wrongType(key, "text");
    }
    return value == null ? Optional.empty() : Optional.of(value.toString().strip());
  }

  Optional<Double> number(String key) {
    Object value = members.get(key);
    if (value == null) {
      return Optional.empty();
    }
    double number;
    try {
      number =
          value instanceof Number given
              ? given.doubleValue()
              : Double.parseDouble(value.toString());
    } catch (NumberFormatException e) {
      number = Double.NaN;
    }
    if (!Double.isFinite(number)) {
      throw wrongType(key, "a number");
    }
    return Optional.of(number);
  }

  /** A number, or a list of the things that it counts. */
  Optional<Integer> count(String key) {
    return members.get(key) instanceof List<?> list
        ? Optional.of(list.size())
        : number(key).map(Double::intValue);
  }

  Optional<Boolean> flag(String key) {
    Optional<String> text = text(key);
    if (text.isPresent()
        && !text.get().equalsIgnoreCase("true")
        && !text.get().equalsIgnoreCase("false")) {
      throw wrongType(key, "true or false");
    }
    return text.map(Boolean::valueOf);
  }

  Optional<List<String>> texts(String key) {
    return list(key, Fields::asText);
  }

  Optional<Fields> object(String key) {
    return members.containsKey(key)
        ? Optional.of(asObject(key, members.get(key)))
        : Optional.empty();
  }

  Optional<List<Fields>> objects(String key) {
    return list(key, Fields::asObject);
  }

  private <T> Optional<List<T>> list(String key, BiFunction<String, @Nullable Object, T> element) {
    Object value = members.get(key);
    if (value == null) {
      return Optional.empty();
    }
    if (!(value instanceof List<?> given)) {
      throw wrongType(key, "a list");
    }
    List<T> elements = new ArrayList<>(given.size());
    for (Object each : given) {
      elements.add(element.apply(key, each));
    }
    return Optional.of(elements);
  }

  private static String asText(String key, @Nullable Object value) {
    if (value instanceof String text) {
      return text;
    }
    throw wrongType(key, "a list of text");
  }

  private static Fields asObject(String key, @Nullable Object value) {
    if (value instanceof Map) {
      return new Fields(value);
    }
    throw wrongType(key, "made of JSON objects");
  }

  private static IllegalArgumentException wrongType(String key, String expected) {
    return new IllegalArgumentException("\"" + key + "\" must be " + expected);
  }
}
