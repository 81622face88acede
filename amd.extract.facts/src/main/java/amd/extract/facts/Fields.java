package amd.extract.facts;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The members of one JSON object, by type. Keys match in any letter case. A value of the wrong type
 * is an {@link IllegalArgumentException} that names its key.
 */
final class Fields {
  private final Map<String, Object> members = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  Fields(@Nullable Object value) {
    if (!(value instanceof Map<?, ?> object)) {
      throw new IllegalArgumentException("a JSON object was expected");
    }
    object.forEach(
        (key, member) -> {
          if (members.put(String.valueOf(key), member) != null) {
            throw new IllegalArgumentException("\"" + key + "\" is given twice");
          }
        });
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
    return Optional.ofNullable(value).map(Object::toString).map(String::strip);
  }

  Optional<Double> number(String key) {
    try {
      Optional<Double> number =
          members.get(key) instanceof Number given
              ? Optional.of(given.doubleValue())
              : text(key).map(Double::valueOf);
      if (number.isPresent() && !Double.isFinite(number.get())) {
        throw wrongType(key, "a number");
      }
      return number;
    } catch (IllegalArgumentException e) {
      throw wrongType(key, "a number");
    }
  }

  /** A number, or a list of the things that it counts. */
  Optional<Integer> count(String key) {
    return members.get(key) instanceof List<?> list
        ? Optional.of(list.size())
        : number(key).map(Double::intValue);
  }

  Optional<Boolean> flag(String key) {
    return text(key)
        .map(
            value -> {
              if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
                throw wrongType(key, "true or false");
              }
              return Boolean.valueOf(value);
            });
  }

  Optional<List<String>> texts(String key) {
    return list(
        key,
        element -> {
          if (element instanceof String text) {
            return text;
          }
          throw wrongType(key, "a list of text");
        });
  }

  Optional<Fields> object(String key) {
    return Optional.ofNullable(members.get(key)).map(value -> asObject(key, value));
  }

  Optional<List<Fields>> objects(String key) {
    return list(key, element -> asObject(key, element));
  }

  private <T> Optional<List<T>> list(String key, Function<@Nullable Object, T> element) {
    Object value = members.get(key);
    if (value instanceof List<?> list) {
      return Optional.of(list.stream().map(element).toList());
    }
    if (value != null) {
      throw wrongType(key, "a list");
    }
    return Optional.empty();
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
