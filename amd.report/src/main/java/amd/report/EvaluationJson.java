package amd.report;

import amd.api.train.Evaluation;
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
          Json.writeTexts(json, "notes", evaluation.notes());
          json.writeEndObject();
        });
  }

  private static void writeFigures(JsonGenerator json, Evaluation.Figures figures)
      throws IOException {
    json.writeNumberField("tested", figures.tested());
    json.writeObjectFieldStart("results");
    for (Map.Entry<String, Evaluation.Metrics> result : figures.results().entrySet()) {
      Evaluation.Metrics metrics = result.getValue();
      json.writeObjectFieldStart(result.getKey());
      Json.writeFigure(json, "accuracy", metrics.accuracy());
      Json.writeFigure(json, "precision", metrics.precision());
      Json.writeFigure(json, "recall", metrics.recall());
      Json.writeFigure(json, "f1", metrics.f1());
      Json.writeFigure(json, "auc", metrics.auc());
      Json.writeFigure(json, "reviewRecall", metrics.reviewRecall());
      Json.writeFigure(json, "reviewFalseAlarms", metrics.reviewFalseAlarms());
      json.writeNumberField("abstained", metrics.abstained());
      json.writeEndObject();
    }
    json.writeEndObject();
    Json.writeFigure(json, "benignCleared", figures.benignCleared());
    Json.writeFigure(json, "recallLost", figures.recallLost());
    Json.writeFigure(json, "benignAlarms", figures.benignAlarms());
    Json.writeFigure(json, "malwareAlarms", figures.malwareAlarms());
  }
}
