package amd.server.store;

import java.sql.SQLException;
import org.sqlite.SQLiteErrorCode;

/** The database could not be read or written. */
public final class StorageException extends RuntimeException {
  private final boolean full;

  StorageException(SQLException cause) {
    super("the database failed: " + cause.getMessage(), cause);
    full = cause.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code;
  }

  /** Whether the disk is full. */
  public boolean isFull() {
    return full;
  }
}
