package amd.server.access;

import amd.server.store.Database;
import amd.server.store.Sql;
import amd.server.wire.Page;
import java.time.Instant;

/** The log of each change of model, policy, token or quarantine. Nothing in it is ever deleted. */
public final class Audit {
  /** The actor of what no caller asked for. No token can have this name. */
  public static final String SERVER = "(server)";

  private final Database database;

  /** What was changed. */
  public enum Topic {
    MODEL,
    POLICY,
    TOKEN,
    QUARANTINE
  }

  /** One change. */
  public record Entry(Instant time, String actor, Topic topic, String subject, String detail) {}

  public Audit(Database database) {
    this.database = database;
  }

  /** Notes a change that was made outside the database. */
  public void add(String actor, Topic topic, String subject, String detail) {
    database.writeDurably(sql -> add(sql, actor, topic, subject, detail));
  }

  /** Notes a change in the transaction that makes it. */
  public static void add(Sql sql, String actor, Topic topic, String subject, String detail) {
    sql.update(
        "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?)",
        Instant.now(),
        actor,
        topic,
        subject,
        detail);
  }

  /** Some of the log. */
  public Page<Entry> page(Page.Request page) {
    return page.of(
        database.read(
            sql ->
                sql.list(
                    "SELECT * FROM audit WHERE position < ? ORDER BY position DESC LIMIT ?",
                    row ->
                        new Page.Keyed<>(
                            row.number("position"),
                            new Entry(
                                row.time("time"),
                                row.text("actor"),
                                row.constant(Topic.class, "topic"),
                                row.text("subject"),
                                row.text("detail"))),
                    page.before(),
                    page.rows())));
  }
}
