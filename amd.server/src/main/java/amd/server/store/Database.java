package amd.server.store;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.sqlite.SQLiteConfig;

/**
 * The server's database. Writers take turns, and readers wait for none of them. It is thread-safe.
 */
public final class Database implements AutoCloseable {
  private static final int BUSY_MILLIS = 10_000;

  /**
   * Every writer waits while a checkpoint flushes, so they are a tenth as frequent as by default.
   * The log takes 40 MB.
   */
  private static final int CHECKPOINT_PAGES = 10_000;

  private final String url;
  private final Sql writer;
  private final Queue<Sql> idleReaders = new ConcurrentLinkedQueue<>();

  /** Opens a database, or makes it, and brings it up to date. */
  public Database(Path file) throws IOException {
    url = "jdbc:sqlite:" + file.toUri();
    try {
      writer = connect(false);
      try {
        writer.script("PRAGMA wal_autocheckpoint = " + CHECKPOINT_PAGES);
        write(sql -> Migrations.apply(sql, Migrations.packed()));
      } catch (RuntimeException e) {
        writer.close();
        throw e;
      }
    } catch (StorageException | IllegalStateException e) {
      throw new IOException("cannot open " + file + ": " + e.getMessage(), e);
    }
  }

  private Sql connect(boolean readOnly) {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(readOnly);
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    config.setBusyTimeout(BUSY_MILLIS);
    config.enforceForeignKeys(true);
    config.setGetGeneratedKeys(false);
    try {
      return new Sql(config.createConnection(url));
    } catch (SQLException e) {
      throw new StorageException(e);
    }
  }

  /** Runs queries on a connection of their own. */
  public <T> T read(Function<Sql, T> queries) {
    Sql reader = Objects.requireNonNullElseGet(idleReaders.poll(), () -> connect(true));
    try {
      return queries.apply(reader);
    } finally {
      idleReaders.add(reader);
    }
  }

  /**
   * Commits all of some changes, or none. They outlive the process, but perhaps not a loss of
   * power.
   */
  public synchronized void write(Consumer<Sql> changes) {
    writer.update("BEGIN IMMEDIATE");
    try {
      changes.accept(writer);
      writer.update("COMMIT");
    } catch (RuntimeException | Error failure) {
      try {
        writer.update("ROLLBACK");
      } catch (StorageException rolledBackBySqlite) {
        failure.addSuppressed(rolledBackBySqlite);
      }
      throw failure;
    }
  }

  /** The same, and returns when these changes and all before them are on the disk. */
  public synchronized void writeDurably(Consumer<Sql> changes) {
    writer.script("PRAGMA synchronous = FULL");
    try {
      write(changes);
    } finally {
      writer.script("PRAGMA synchronous = NORMAL");
    }
  }

  @Override
  public synchronized void close() {
    idleReaders.forEach(Sql::close);
    writer.close();
  }
}
