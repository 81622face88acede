package amd.server.wire;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Records as JSON. What is absent is null, a constant is a word, and a time is as in RFC 3339. */
public final class Json {
  /** Plain ASCII, so that no text from an app can be a control code in a terminal. */
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
          .addModule(new Jdk8Module())
          .addModule(new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance))
          .build();

  private Json() {}

  /** A record, a map or a list, on one line. */
  public static String of(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * An object with the members of a record, and after them those of an object that is text already.
   */
  public static String joined(Object record, String object) {
    String first = of(record);
    return first.substring(0, first.length() - 1) + "," + object.substring(1);
  }

  /** It refuses what is not one JSON value. */
  public static JsonNode parse(byte[] text) {
    try {
      return MAPPER.readTree(text);
    } catch (IOException e) {
      throw Refusal.Status.BAD_REQUEST.because(
          "the body is not JSON: "
              + (e instanceof JacksonException wrong
                  ? wrong.getOriginalMessage()
                  : e.getMessage()));
    }
  }

  /** A constant as calls and answers spell it, such as {@code on-trial}. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant that a word spells, in any letter case. */
  public static <E extends Enum<E>> Optional<E> constant(Class<E> type, String word) {
    return Stream.of(type.getEnumConstants())
        .filter(each -> word(each).equalsIgnoreCase(word.strip()))
        .findFirst();
  }
}
