package amd.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.report.Digest;
import amd.report.ReportFormat;
import amd.server.history.Scan;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.wire.Json;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reports in the format that a call asks for. */
record Formats(String version) {
  private static final Map<ReportFormat, String> TYPES =
      new EnumMap<>(
          Map.of(
              ReportFormat.JSON, Answer.JSON,
              ReportFormat.JSONL, "application/x-ndjson",
              ReportFormat.CSV, "text/csv; charset=utf-8",
              ReportFormat.SARIF, "application/sarif+json",
              ReportFormat.ECS, "application/x-ndjson",
              ReportFormat.CEF, Answer.TEXT));

  static ReportFormat wanted(Call call) {
    return call.choice("format", TYPES.keySet()).orElse(ReportFormat.JSON);
  }

  /** As JSON, one report is an object and no array. */
  Answer.Whole one(Scan scan, ReportFormat format) {
    return Answer.of(
        200,
        type(format),
        (format == ReportFormat.JSON ? ReportFormat.JSONL : format)
            .text(List.of(scan.digest()), version));
  }

  /**
   * Each report is read as it is printed, since a page of explained ones would not fit in memory.
   */
  Answer.Download many(Stream<Scan> scans, ReportFormat format, Map<String, String> headers) {
    return new Answer.Download(
        type(format),
        "scans." + Json.word(format),
        headers,
        out -> {
          PrintWriter text = new PrintWriter(out, false, UTF_8);
          ReportFormat.Printer<Digest> printer = format.openDigests(text, version);
          scans.map(Scan::digest).forEachOrdered(printer::print);
          printer.finish(0);
          text.flush();
        });
  }

  private static String type(ReportFormat format) {
    return requireNonNull(TYPES.get(format));
  }
}
