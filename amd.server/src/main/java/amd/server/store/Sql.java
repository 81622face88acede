package amd.server.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection, which keeps its statements. An empty optional is bound as null, a constant as its
 * name, and a time as milliseconds. It belongs to one thread at a time.
 */
public final class Sql {
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  Sql(Connection connection) {
    this.connection = connection;
  }

  /** Runs a statement, and returns how many rows it changed. */
  public int update(String sql, Object... values) {
    try {
      return bound(sql, values).executeUpdate();
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  /** Hands over each row of a query as it is read. */
  public void forEach(String sql, Consumer<Row> rows, Object... values) {
    try (ResultSet results = bound(sql, values).executeQuery()) {
      Row row = new Row(results);
      while (results.next()) {
        rows.accept(row);
      }
    } catch (SQLException e) {
      throw failed(sql, e);
    }
  }

  /** All rows of a query. */
  public <T> List<T> list(String sql, Function<Row, T> read, Object... values) {
    List<T> all = new ArrayList<>();
    forEach(sql, row -> all.add(read.apply(row)), values);
    return all;
  }

  /** The row of a query that has at most one. */
  public <T> Optional<T> first(String sql, Function<Row, T> read, Object... values) {
    return list(sql, read, values).stream().findFirst();
  }

  /** The column {@code n} of a query's one row. */
  public long number(String sql, Object... values) {
    return first(sql, row -> row.number("n"), values).orElseThrow();
  }

  /** Runs several statements, or a pragma that takes effect as it is prepared. */
  void script(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw new StorageException(e);
    }
  }

  private PreparedStatement bound(String sql, Object... values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, stored(values[i]));
    }
    return statement;
  }

  private static @Nullable Object stored(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.map(Sql::stored).orElse(null);
    }
    if (value instanceof OptionalDouble figure) {
      return figure.isPresent() ? figure.getAsDouble() : null;
    }
    if (value instanceof Instant time) {
      return time.toEpochMilli();
    }
    return value instanceof Enum<?> constant ? constant.name() : value;
  }

  /** The driver finalises a statement that fails, so it cannot be used again. */
  private StorageException failed(String sql, SQLException cause) {
    statements.remove(sql);
    return new StorageException(cause);
  }

  void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new StorageException(e);
    }
  }
}
