package amd.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.scan.Verdict;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reports as one run of SARIF 2.1.0, with a rule for each verdict and a result on each line. */
final class ReportSarif implements ReportFormat.Printer<Digest> {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final PrintWriter out;
  private final boolean mayBeEmpty;
  private boolean started;

  /** Takes whether no result is a good answer, as it is to a search. */
  ReportSarif(PrintWriter out, String version, boolean mayBeEmpty) {
    this.mayBeEmpty = mayBeEmpty;
    this.out = out;
    out.print(
        "{\"$schema\":\""
            + SCHEMA
            + "\",\"version\":\"2.1.0\",\"runs\":[{\"tool\":"
            + Json.of(json -> writeTool(json, version))
            + ",\"results\":[");
  }

  @Override
  public void print(Digest report) {
    out.println(started ? "," : "");
    out.print(Json.of(json -> writeResult(json, report)));
    started = true;
  }

  /**
   * No results would mean that nothing was found, so a run that scanned nothing says that it
   * failed.
   */
  @Override
  public void finish(int skipped) {
    out.println();
    out.println("],\"invocations\":[{\"executionSuccessful\":" + (started || mayBeEmpty) + "}]}]}");
  }

  private static void writeTool(JsonGenerator json, String version) throws IOException {
    json.writeStartObject();
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", Producer.NAME);
    json.writeStringField("version", version);
    json.writeArrayFieldStart("rules");
    for (Verdict verdict : Verdict.values()) {
      json.writeStartObject();
      json.writeStringField("id", Json.word(verdict));
      Json.writeObject(json, "shortDescription", Map.of("text", Reasons.meaning(verdict) + "."));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private static void writeResult(JsonGenerator json, Digest report) throws IOException {
    json.writeStartObject();
    json.writeStringField("ruleId", Json.word(report.verdict()));
    // Viewers hide every kind but fail, and what could not be read must not look clean.
    json.writeStringField("kind", report.verdict() == Verdict.ALLOW ? "pass" : "fail");
    json.writeStringField("level", level(report.verdict()));
    Json.writeObject(json, "message", Map.of("text", literal(report.sentence())));
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    json.writeObjectFieldStart("physicalLocation");
    Json.writeObject(json, "artifactLocation", Map.of("uri", uri(report.file())));
    json.writeEndObject();
    json.writeEndObject();
    json.writeEndArray();
    if (report.sha256().isPresent()) {
      Json.writeObject(json, "partialFingerprints", Map.of("sha256/v1", report.sha256().get()));
    }
    json.writeObjectFieldStart("properties");
    json.writeFieldName("report");
    json.writeRawValue(report.json());
    json.writeEndObject();
    json.writeEndObject();
  }

  private static String level(Verdict verdict) {
    return switch (verdict) {
      case BLOCK -> "error";
      case REVIEW, UNKNOWN -> "warning";
      case MONITOR -> "note";
      case ALLOW -> "none";
    };
  }

  /** Braces would be placeholders (section 3.11.5), and brackets links (section 3.11.6). */
  private static String literal(String message) {
    return message.replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0");
  }

  /** Each segment is encoded, so that no name can be a scheme, a host or a query. */
  private static String uri(String file) {
    String path =
        Stream.of(file.split("/+", -1))
            .map(segment -> URLEncoder.encode(segment, UTF_8).replace("+", "%20"))
            .collect(Collectors.joining("/"));
    return path.startsWith("/") ? "file://" + path : path;
  }
}
