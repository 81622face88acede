package amd.api.sample;

import java.util.Map;

/**
 * The columns of a table row that no extractor reproduces. Models can learn from them, but never
 * see them in an app.
 *
 * @param values by lower-case column name; a zero is left out, and a missing value is NaN
 */
public record Columns(Map<String, Double> values) {
  public Columns {
    values = Map.copyOf(values);
  }
}
