package amd.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Reports as RFC 4180 has them, with no cell that a spreadsheet would run. */
final class ReportCsv implements ReportFormat.Printer<Digest> {
  /**
   * Where a formula could begin. A spreadsheet that expects semicolons starts a cell after each.
   */
  private static final Pattern FORMULA =
      Pattern.compile("(?<=^|;)(?=[ \"]*+[-=+@\\uFF0B\\uFF0D\\uFF1D\\uFF20])");

  private final CsvWriter csv;

  ReportCsv(PrintWriter out) {
    csv = CsvWriter.builder().bufferSize(0).quoteStrategy(QuoteStrategies.NON_EMPTY).build(out);
    csv.writeRecord(
        "file", "input", "sha256", "package", "verdict", "score", "pipeline", "reasons");
  }

  @Override
  public void print(Digest report) {
    csv.writeRecord(
        text(report.file()),
        Json.word(report.input()),
        text(report.sha256().orElse("")),
        text(report.packageName().orElse("")),
        Json.word(report.verdict()),
        report.score().isPresent()
            ? BigDecimal.valueOf(report.score().getAsDouble()).toPlainString()
            : "",
        report.pipeline(),
        text(report.reasons()));
  }

  private static String text(String foreign) {
    return FORMULA.matcher(Terminal.plain(foreign)).replaceAll("'");
  }
}
