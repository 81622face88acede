package amd.server.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The members of a JSON object that a caller sent. A wrong one is a refusal that names it. */
public final class Fields {
  private final JsonNode object;
  private final String place;

  /** Takes a parsed value, its name for messages, and the only keys that it may have. */
  public Fields(JsonNode object, String place, String... keys) {
    this.object = object;
    this.place = place;
    if (!object.isObject()) {
      throw wrong("must be a JSON object");
    }
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      if (!List.of(keys).contains(member.getKey())) {
        throw wrong(
            "cannot have the key \""
                + member.getKey()
                + "\"; its keys are "
                + String.join(", ", keys));
      }
    }
  }

  /** Text, or a number or boolean as text. */
  public Optional<String> optional(String key) {
    if (object.path(key).isContainerNode()) {
      throw wrong("needs text as \"" + key + "\"");
    }
    return object.hasNonNull(key) ? Optional.of(object.path(key).asText()) : Optional.empty();
  }

  /** The same, of a key that must be there. */
  public String text(String key) {
    return optional(key).orElseThrow(() -> wrong("needs the key \"" + key + "\""));
  }

  /** A refusal of this object. */
  public Refusal wrong(String fault) {
    return Refusal.Status.BAD_REQUEST.because(place + " " + fault);
  }
}
