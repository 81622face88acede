package amd.report;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * A report as a line of ArcSight's Common Event Format. Only its extension has text from an app.
 */
final class ReportCef {
  /** The format's limit for a path and a message, which is the lowest of those that apply here. */
  private static final int MAX_LENGTH = 1023;

  private static final int MAX_HASH_LENGTH = 255;

  private ReportCef() {}

  static String of(Digest report, String version) {
    String verdict = Json.word(report.verdict());
    List<String> fields =
        new ArrayList<>(
            List.of(
                "rt=" + report.time().toEpochMilli(),
                "act=" + verdict,
                "filePath=" + value(report.file(), MAX_LENGTH)));
    report.sha256().ifPresent(hash -> fields.add("fileHash=" + value(hash, MAX_HASH_LENGTH)));
    report
        .score()
        .ifPresent(
            score ->
                fields.add("cfp1Label=score cfp1=" + BigDecimal.valueOf(score).toPlainString()));
    report
        .packageName()
        .ifPresent(name -> fields.add("cs1Label=package cs1=" + value(name, MAX_LENGTH)));
    report.id().ifPresent(id -> fields.add("externalId=" + id));
    fields.add("cs2Label=pipeline cs2=" + report.pipeline());
    fields.add("msg=" + value(report.sentence(), MAX_LENGTH));
    return String.join(
        "|",
        "CEF:0",
        Producer.NAME,
        Producer.NAME,
        version,
        verdict,
        Reasons.meaning(report.verdict()),
        Integer.toString(Reasons.severity(report.verdict())),
        String.join(" ", fields));
  }

  /** In an extension, a backslash and an equals sign are escaped, and a bar is not. */
  private static String value(String text, int limit) {
    int[] kept = Terminal.plain(text).codePoints().limit(limit).toArray();
    return new String(kept, 0, kept.length).replaceAll("[\\\\=]", "\\\\$0");
  }
}
