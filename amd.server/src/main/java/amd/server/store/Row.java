package amd.server.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalDouble;

/** The current row of a query, by the names of its columns. It reads what {@link Sql} binds. */
public final class Row {
  private final ResultSet results;

  Row(ResultSet results) {
    this.results = results;
  }

  private Optional<Object> value(String column) {
    try {
      return Optional.ofNullable(results.getObject(column));
    } catch (SQLException e) {
      throw new StorageException(e);
    }
  }

  /** Text that may be null. */
  public Optional<String> optional(String column) {
    return value(column).map(Object::toString);
  }

  /** Text. */
  public String text(String column) {
    return optional(column).orElseThrow();
  }

  /** A whole number. */
  public long number(String column) {
    return ((Number) value(column).orElseThrow()).longValue();
  }

  /** A real number that may be null. */
  public OptionalDouble figure(String column) {
    return value(column).stream().mapToDouble(value -> ((Number) value).doubleValue()).findFirst();
  }

  /** A boolean. */
  public boolean flag(String column) {
    return number(column) != 0;
  }

  /** A time. */
  public Instant time(String column) {
    return Instant.ofEpochMilli(number(column));
  }

  /** A constant. */
  public <E extends Enum<E>> E constant(Class<E> type, String column) {
    return Enum.valueOf(type, text(column));
  }
}
