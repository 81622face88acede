package amd.server.history;

import amd.api.sample.Input;
import amd.api.scan.Verdict;
import amd.server.store.Row;
import java.util.LinkedHashMap;
import java.util.Map;

/** A scan in a list: a few keys of its report, and the label of its app. */
public final class Summary {
  /** The columns that {@link #of} reads, and their tables. */
  public static final String COLUMNS =
      " scan.*, report.reasons, (SELECT malware FROM label WHERE label.sha256 = scan.sha256 AND input = 'APP') AS malware ";

  private Summary() {}

  /**
   * Reads a row of {@link #COLUMNS}, as the members of a JSON object. One of them is a keyword of
   * Java.
   */
  public static Map<String, Object> of(Row row) {
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("id", ScanId.of(row).toString());
    summary.put("received", ScanId.of(row).time());
    summary.put("submitter", row.text("submitter"));
    summary.put("file", row.text("file"));
    summary.put("input", row.constant(Input.Kind.class, "input"));
    summary.put("sha256", row.optional("sha256"));
    summary.put("package", row.optional("package"));
    summary.put("verdict", row.constant(Verdict.class, "verdict"));
    summary.put("score", row.figure("score"));
    summary.put("pipeline", row.text("pipeline"));
    summary.put("reasons", row.text("reasons"));
    summary.put(
        "label", row.optional("malware").map(known -> row.flag("malware") ? "malware" : "benign"));
    return summary;
  }
}
