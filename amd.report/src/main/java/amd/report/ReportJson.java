package amd.report;

import amd.api.sample.Problem;
import amd.api.scan.Explanation;
import amd.api.scan.Listing;
import amd.api.scan.Report;
import amd.api.scan.StageResult;
import amd.api.stage.Detail;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;

/** A report as JSON. */
public final class ReportJson {
  private static final int SCHEMA = 1;

  private ReportJson() {}

  /** The report on one line. */
  public static String of(Report report) {
    return Json.of(json -> write(json, report));
  }

  /** Prints that line. */
  static void print(Report report, PrintWriter out) {
    Json.write(json -> write(json, report), out);
    out.println();
  }

  private static void write(JsonGenerator json, Report report) throws IOException {
    json.writeStartObject();
    json.writeNumberField("schema", SCHEMA);
    json.writeStringField("file", report.file());
    json.writeStringField("input", Json.word(report.input()));
    json.writeStringField("sha256", report.sha256().orElse(null));
    json.writeStringField("package", report.packageName().orElse(null));
    json.writeStringField("verdict", Json.word(report.verdict()));
    Json.writeFigure(json, "score", report.score().orElse(Double.NaN));
    writeFamily(json, report.family());
    json.writeStringField(
        "fusion", report.fused().map(fused -> Json.word(fused.method())).orElse("none"));
    json.writeStringField("pipeline", report.pipeline());
    if (report.arm().isPresent()) {
      json.writeStringField("arm", report.arm().get());
    }
    if (report.reference().isPresent()) {
      json.writeStringField("reference", report.reference().get());
    }
    if (report.override().isPresent()) {
      writeOverride(json, report.override().get());
    }
    if (report.explanation().isPresent()) {
      ExplanationJson.write(json, report.explanation().get());
    }
    json.writeArrayFieldStart("stages");
    for (StageResult result : report.stages()) {
      writeStage(json, result, report.explanation());
    }
    json.writeEndArray();
    Json.writeTexts(json, "recordings", report.recordings());
    json.writeBooleanField("sandboxed", report.sandboxed());
    Json.writeTexts(json, "cautions", report.cautions());
    Json.writeTexts(json, "tampering", report.tampering());
    json.writeArrayFieldStart("problems");
    for (Problem problem : report.problems()) {
      json.writeStartObject();
      json.writeStringField("code", problem.code());
      json.writeStringField("message", problem.message());
      json.writeEndObject();
    }
    json.writeEndArray();
    if (!report.parts().isEmpty()) {
      json.writeArrayFieldStart("parts");
      for (Report part : report.parts()) {
        write(json, part);
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private static void writeOverride(JsonGenerator json, Listing listing) throws IOException {
    json.writeObjectFieldStart("override");
    json.writeStringField("list", Json.word(listing.action()));
    json.writeStringField("by", Json.word(listing.key()));
    json.writeStringField("value", listing.value());
    json.writeStringField("reason", listing.reason());
    json.writeEndObject();
  }

  private static void writeStage(
      JsonGenerator json, StageResult result, Optional<Explanation> explanation)
      throws IOException {
    json.writeStartObject();
    StageList.writeIdentity(json, result.stage());
    json.writeStringField("outcome", Json.word(result.outcome()));
    if (result.score().isPresent()) {
      json.writeNumberField("score", result.score().getAsDouble());
    }
    if (result.reason().isPresent()) {
      json.writeStringField("reason", result.reason().get());
    }
    json.writeNumberField("micros", result.micros());
    if (!result.details().isEmpty()) {
      writeDetails(json, result);
    }
    Optional<Explanation.OfStage> own =
        explanation.map(all -> all.stages().get(result.stage().role()));
    if (own.isPresent()) {
      ExplanationJson.write(json, explanation.orElseThrow(), own.get());
    }
    json.writeEndObject();
  }

  private static void writeFamily(JsonGenerator json, Optional<Detail.Family> family)
      throws IOException {
    if (family.isPresent()) {
      json.writeObjectFieldStart("family");
      json.writeStringField("name", family.get().name());
      json.writeNumberField("probability", family.get().probability());
      json.writeEndObject();
    }
  }

  private static void writePicture(JsonGenerator json, Detail.Picture picture) throws IOException {
    byte[] pixels = new byte[picture.pixels().remaining()];
    picture.pixels().get(pixels);
    json.writeObjectFieldStart("picture");
    json.writeNumberField("width", picture.width());
    json.writeNumberField("height", picture.height());
    json.writeBinaryField("pixels", pixels);
    json.writeEndObject();
  }

  private static void writeDetails(JsonGenerator json, StageResult result) throws IOException {
    writeFamily(json, result.family());
    Optional<Detail.Picture> picture = Detail.first(Detail.Picture.class, result.details());
    if (picture.isPresent()) {
      writePicture(json, picture.get());
    }
    if (!result.findings().isEmpty()) {
      json.writeArrayFieldStart("findings");
      for (Detail.Finding finding : result.findings()) {
        json.writeStartObject();
        json.writeStringField("name", finding.name());
        json.writeStringField("message", finding.message());
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    if (!result.unfamiliar().isEmpty()) {
      Json.writeTexts(json, "unfamiliar", result.unfamiliar());
    }
    if (result.timeline().isPresent()) {
      json.writeFieldName("timeline");
      MomentJson.write(json, result.timeline().get());
    }
  }
}
