package amd.server.store;

import java.util.Optional;

/** Single values that the next start needs. */
public final class Memory {
  private Memory() {}

  /** What was last stored under a name. */
  public static Optional<String> recall(Sql sql, String name) {
    return sql.first("SELECT value FROM memory WHERE name = ?", row -> row.text("value"), name);
  }

  /**
   * Stores a value, and returns whether it differs from the one before. None is as an empty one.
   */
  public static boolean change(Sql sql, String name, String value) {
    boolean differs = !recall(sql, name).orElse("").equals(value);
    sql.update("INSERT OR REPLACE INTO memory VALUES (?, ?)", name, value);
    return differs;
  }
}
