package amd.extract.apk.resource;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** An app's table of resources, as far as a manifest can refer to it. */
public abstract class Resources {
  /** Android follows no longer chain of references. */
  private static final int MAX_HOPS = 20;

  private final Map<Integer, Optional<Value>> found = new HashMap<>();

  /** A value's text, through any references. */
  public final Optional<String> resolve(Value value) {
    Optional<Value> current = Optional.of(value);
    for (int hop = 0;
        hop < MAX_HOPS && current.orElse(null) instanceof Value.Reference reference;
        hop++) {
      current = found.computeIfAbsent(reference.id(), this::find);
    }
    return current.flatMap(Value::literal);
  }

  /** The simple value with an id, in the default configuration or else the first. */
  abstract Optional<Value> find(int id);
}
