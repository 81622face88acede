package amd.server.history;

import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.scan.Verdict;
import amd.report.Digest;
import amd.server.store.Row;
import amd.server.store.Sql;
import java.util.Optional;

/** A scan that has ended, and the name of the token that asked for it. */
public record Scan(ScanId id, String submitter, Digest digest) {
  /** The columns that {@link #of} reads, and their tables. */
  public static final String SELECT = "SELECT * FROM scan JOIN report USING (seq) ";

  /** Reads a row of {@link #SELECT}. */
  public static Scan of(Row row) {
    ScanId id = ScanId.of(row);
    return new Scan(
        id,
        row.text("submitter"),
        new Digest(
            Optional.of(id.toString()),
            row.time("finished"),
            row.text("file"),
            row.constant(Input.Kind.class, "input"),
            row.optional("sha256"),
            row.optional("package"),
            row.constant(Verdict.class, "verdict"),
            row.figure("score"),
            row.text("pipeline"),
            row.text("reasons"),
            row.optional("problem_code").map(code -> new Problem(code, row.text("problem"))),
            row.text("json")));
  }

  /** Adds it to the history. Its key refuses a second report. */
  public void insert(Sql sql) {
    sql.update(
        "INSERT INTO scan VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        id.seq(),
        digest.time(),
        submitter,
        digest.file(),
        digest.input(),
        digest.sha256(),
        digest.packageName(),
        digest.verdict(),
        digest.score(),
        digest.pipeline());
    sql.update(
        "INSERT INTO report VALUES (?, ?, ?, ?, ?)",
        id.seq(),
        digest.reasons(),
        digest.problem().map(Problem::code),
        digest.problem().map(Problem::message),
        digest.json());
  }

  /** The hash of its app. That of facts is only a claim, and a recording has none. */
  public Optional<String> app() {
    return digest.sha256().filter(hash -> digest.input() == Input.Kind.APP);
  }
}
