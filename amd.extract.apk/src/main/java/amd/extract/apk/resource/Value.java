package amd.extract.apk.resource;

import java.util.Optional;

/** A {@code Res_value} of a type that matters to a manifest. */
public sealed interface Value {
  /** The text, unless this is a reference. */
  default Optional<String> literal() {
    return this instanceof Literal literal ? Optional.of(literal.text()) : Optional.empty();
  }

  /** A string, or an integer or boolean as a decimal number. */
  record Literal(String text) implements Value {}

  /** The id of a resource that holds the value. */
  record Reference(int id) implements Value {}
}
