package amd.extract.trace.sandbox;

import amd.extract.trace.timeline.Ports;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Walks JSON as it streams by. Whatever a visitor leaves unread is skipped. */
final class Walk {
  private final JsonParser json;

  /** Reads the value at which the parser stands. An array's members have an empty key. */
  interface Visitor {
    void visit(String key) throws IOException;
  }

  Walk(JsonParser json) {
    this.json = json;
  }

  /** Visits each member of the object or array at which the parser stands. */
  void members(Visitor visitor) throws IOException {
    if (!json.currentToken().isStructStart()) {
      return;
    }
    while (!json.nextValue().isStructEnd()) {
      visitor.visit(Objects.toString(json.currentName(), ""));
      json.skipChildren();
    }
  }

  /**
   * Those of the wanted keys of an object that have plain values. Of an array, the first counts.
   */
  Entry entry(Set<String> wanted) throws IOException {
    Map<String, String> values = new HashMap<>();
    Visitor member =
        key -> {
          if (wanted.contains(key)) {
            members(ignored -> keepPlain(key, values));
            keepPlain(key, values);
          }
        };
    members(member);
    return new Entry(values);
  }

  private void keepPlain(String key, Map<String, String> values) throws IOException {
    if (json.currentToken().isScalarValue()) {
      values.putIfAbsent(key, json.getText());
    }
  }

  /** A few values of one object. */
  record Entry(Map<String, String> values) {
    /** The value, or an empty text. */
    String text(String key) {
      return values.getOrDefault(key, "");
    }

    /** The value as a number, or NaN. */
    double number(String key) {
      return Walk.number(text(key));
    }

    /** The name of the port that the value states. */
    String port(String key) {
      return Ports.name((int) number(key));
    }
  }

  /** A finite number, or NaN. */
  static double number(String text) {
    try {
      double number = Double.parseDouble(text);
      return Double.isFinite(number) ? number : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
