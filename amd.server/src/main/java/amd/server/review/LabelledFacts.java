package amd.server.review;

import amd.api.internal.FactsWriter;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.server.store.Database;
import amd.server.store.Sql;
import amd.server.upload.Job;
import amd.server.upload.Uploads;
import amd.server.wire.Json;
import amd.server.wire.Page;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps the complete facts of each labelled app, so that it can train models when its upload has
 * gone. An upload stays until they are extracted. It is thread-safe.
 */
public final class LabelledFacts {
  private static final int LINES_PER_READ = 50;

  private final Database database;
  private final Uploads uploads;
  private final Inspector inspector;
  private final FactsWriter writer;

  public LabelledFacts(
      Database database, Uploads uploads, Inspector inspector, FactsWriter writer) {
    this.database = database;
    this.uploads = uploads;
    this.inspector = inspector;
    this.writer = writer;
  }

  /** Notes, as a scan is stored, that its upload may have the facts that a label lacks. */
  public static void offer(Sql sql, String sha256) {
    sql.update(
        "UPDATE label SET facts_due = 1 WHERE sha256 = ?1 AND NOT EXISTS (SELECT 1 FROM facts WHERE sha256 = ?1)",
        sha256);
  }

  /** Extracts the facts of every label that waits for them. */
  public synchronized void catchUp() {
    database.write(
        sql ->
            sql.update(
                """
        UPDATE label SET facts_due = 0 WHERE facts_due
        AND NOT EXISTS (SELECT 1 FROM scan JOIN job USING (seq) WHERE scan.sha256 = label.sha256 AND job.input = 'APP')
        """));
    for (String sha256 :
        database.read(
            sql ->
                sql.list("SELECT sha256 FROM label WHERE facts_due", row -> row.text("sha256")))) {
      if (!Thread.currentThread().isInterrupted()) {
        extract(sha256);
      }
    }
  }

  /** Extracts the facts of one label, if it waits for them and an upload of its app is kept. */
  public void extract(String sha256) {
    boolean due =
        database.read(
                sql ->
                    sql.number(
                        "SELECT count(*) AS n FROM label WHERE sha256 = ? AND facts_due", sha256))
            > 0;
    Optional<Job> source = due ? uploads.jobOfApp(sha256) : Optional.empty();
    Optional<String> facts = source.flatMap(this::factsOf);
    if (source.isPresent() && !Thread.currentThread().isInterrupted()) {
      database.writeDurably(
          sql -> {
            facts.ifPresent(
                json ->
                    sql.update(
                        "INSERT OR REPLACE INTO facts SELECT sha256, ? FROM label WHERE sha256 = ?",
                        json,
                        sha256));
            sql.update("UPDATE label SET facts_due = 0 WHERE sha256 = ?", sha256);
          });
    }
  }

  /** Facts with a problem are not complete, and training would leave them out. */
  private Optional<String> factsOf(Job job) {
    Path file = uploads.paths(job).get(0);
    try (Inspection app = inspector.open(Input.app(file))) {
      String json = writer.toJson(app);
      return app.problems().isEmpty()
          ? Optional.of(
              json.replace(Json.of(String.valueOf(file.getFileName())), Json.of(job.file().name())))
          : Optional.empty();
    }
  }

  /**
   * Writes a line of facts with its label for each app that has both. A slow reader holds no
   * transaction open.
   */
  public void export(Writer out) throws IOException {
    catchUp();
    for (long after = 0; ; ) {
      long from = after;
      List<Page.Keyed<String>> lines =
          database.read(
              sql ->
                  sql.list(
                      "SELECT position, malware, json FROM label JOIN facts USING (sha256) WHERE position > ? ORDER BY position LIMIT ?",
                      row ->
                          new Page.Keyed<>(
                              row.number("position"),
                              Json.joined(Map.of("label", Labels.word(row)), row.text("json"))),
                      from,
                      LINES_PER_READ));
      if (lines.isEmpty()) {
        return;
      }
      for (Page.Keyed<String> line : lines) {
        out.append(line.item()).append('\n');
        after = line.key();
      }
    }
  }
}
