package amd.report;

import amd.api.sample.Problem;
import amd.api.scan.Verdict;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** A report as an event in the Elastic Common Schema. The report itself is under {@code amd}. */
final class ReportEcs {
  private static final String ECS_VERSION = "9.4.0";

  private ReportEcs() {}

  static String of(Digest report, String version) {
    return Json.of(
        json -> {
          json.writeStartObject();
          json.writeStringField(
              "@timestamp", report.time().truncatedTo(ChronoUnit.MILLIS).toString());
          Json.writeObject(json, "ecs", Map.of("version", ECS_VERSION));
          json.writeStringField("message", report.sentence());
          writeEvent(json, report);
          json.writeObjectFieldStart("file");
          json.writeStringField("path", report.file());
          if (report.sha256().isPresent()) {
            Json.writeObject(json, "hash", Map.of("sha256", report.sha256().get()));
          }
          json.writeEndObject();
          if (report.packageName().isPresent()) {
            Json.writeObject(json, "package", Map.of("name", report.packageName().get()));
          }
          if (report.problem().isPresent()) {
            Problem first = report.problem().get();
            Json.writeObject(
                json, "error", Map.of("code", first.code(), "message", first.message()));
          }
          Json.writeObject(
              json,
              "observer",
              Map.of("product", Producer.NAME, "vendor", Producer.NAME, "version", version));
          json.writeFieldName("amd");
          json.writeRawValue(report.json());
          json.writeEndObject();
        });
  }

  private static void writeEvent(JsonGenerator json, Digest report) throws IOException {
    json.writeObjectFieldStart("event");
    if (report.id().isPresent()) {
      json.writeStringField("id", report.id().get());
    }
    json.writeStringField("kind", report.verdict().isDetection() ? "alert" : "event");
    Json.writeTexts(json, "category", List.of("malware"));
    Json.writeTexts(json, "type", List.of("info"));
    json.writeStringField("action", Json.word(report.verdict()));
    json.writeStringField("outcome", report.verdict() == Verdict.UNKNOWN ? "failure" : "success");
    json.writeStringField("dataset", "amd.scan");
    json.writeNumberField("severity", Reasons.severity(report.verdict()));
    if (report.score().isPresent()) {
      json.writeNumberField("risk_score", report.score().getAsDouble());
      json.writeNumberField("risk_score_norm", 100 * report.score().getAsDouble());
    }
    json.writeEndObject();
  }
}
