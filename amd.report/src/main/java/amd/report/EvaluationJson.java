package amd.report;

import amd.api.internal.lab.Evaluation;
import amd.api.internal.lab.Metric;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Map;

/** An evaluation as JSON. */
public final class EvaluationJson {
  private EvaluationJson() {}

  /** One object on one line. */
  public static String of(Evaluation evaluation) {
    return Json.of(
        json -> {
          json.writeStartObject();
          json.writeNumberField("rows", evaluation.rows());
          writeFigures(json, evaluation.overall());
          Json.writeFigure(json, "malwareShare", evaluation.malwareShare().orElse(Double.NaN));
          json.writeObjectFieldStart("sources");
          for (Map.Entry<String, Evaluation.Figures> source : evaluation.sources().entrySet()) {
            json.writeObjectFieldStart(source.getKey());
            writeFigures(json, source.getValue());
            json.writeEndObject();
          }
          json.writeEndObject();
          json.writeStringField("method", evaluation.method());
          writeMetrics(json, "runs", evaluation.runs());
          writeMetrics(json, "ablation", evaluation.ablation());
          writePaddingAndThresholds(json, evaluation);
          Json.writeTexts(json, "notes", evaluation.notes());
          json.writeEndObject();
        });
  }

  private static void writeFigures(JsonGenerator json, Evaluation.Figures figures)
      throws IOException {
    json.writeNumberField("tested", figures.tested());
    writeMetrics(json, "results", figures.results());
    json.writeObjectFieldStart("familyAccuracy");
    for (Map.Entry<String, Double> role : figures.familyAccuracy().entrySet()) {
      Json.writeFigure(json, role.getKey(), role.getValue());
    }
    json.writeEndObject();
    Json.writeFigure(json, "benignCleared", figures.benignCleared());
    Json.writeFigure(json, "recallLost", figures.recallLost());
    Json.writeFigure(json, "benignAlarms", figures.benignAlarms());
    Json.writeFigure(json, "malwareAlarms", figures.malwareAlarms());
  }

  private static void writeMetrics(
      JsonGenerator json, String key, Map<String, Evaluation.Metrics> named) throws IOException {
    json.writeObjectFieldStart(key);
    for (Map.Entry<String, Evaluation.Metrics> metrics : named.entrySet()) {
      json.writeObjectFieldStart(metrics.getKey());
      for (Metric metric : Metric.values()) {
        Json.writeFigure(json, metric.key(), metrics.getValue().get(metric).value());
      }
      json.writeNumberField("abstained", metrics.getValue().abstained());
      json.writeObjectFieldStart("intervals");
      for (Metric metric : Metric.values()) {
        json.writeObjectFieldStart(metric.key());
        Json.writeFigure(json, "low", metrics.getValue().get(metric).low());
        Json.writeFigure(json, "high", metrics.getValue().get(metric).high());
        json.writeEndObject();
      }
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private static void writePaddingAndThresholds(JsonGenerator json, Evaluation evaluation)
      throws IOException {
    if (evaluation.padding().isPresent()) {
      json.writeObjectFieldStart("padding");
      json.writeNumberField("features", evaluation.padding().get().features());
      Json.writeFigure(json, "benignLooking", evaluation.padding().get().benignLooking());
      Json.writeFigure(json, "mostLowering", evaluation.padding().get().mostLowering());
      json.writeEndObject();
    }
    json.writeArrayFieldStart("thresholds");
    for (Map.Entry<Double, Double> threshold : evaluation.thresholds().entrySet()) {
      json.writeStartObject();
      json.writeNumberField("falseAlarms", threshold.getKey());
      json.writeNumberField("score", threshold.getValue());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
