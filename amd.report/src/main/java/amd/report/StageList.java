package amd.report;

import amd.api.rollout.Conformance;
import amd.api.scan.StageInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;

/** The installed stages, as text. */
public final class StageList {
  private StageList() {}

  /** A table for people. */
  public static String table(List<StageInfo> stages) {
    Grid grid = new Grid("ROLE", "STATE", "BUNDLE", "VERSION", "MODEL", "ASSUMED MALWARE");
    for (StageInfo stage : stages) {
      grid.add(
          stage.role(),
          stage.serving() ? "serving" : "standby",
          stage.bundle(),
          stage.version(),
          stage.model().id(),
          Remarks.percent(stage.model().malwareShare().orElse(Double.NaN)));
    }
    return grid.toString();
  }

  /** How stages did on each rule. */
  public static String conformance(List<Conformance> results) {
    Grid grid = new Grid("ROLE", "RESULT", "RULE");
    results.forEach(
        result ->
            grid.add(
                result.role(),
                result.violation().isPresent() ? "FAIL" : "pass",
                result.rule() + result.violation().map(what -> ": " + what).orElse("")));
    return results.isEmpty()
        ? "It loads and passes its probes, and has no stage."
        : grid.toString();
  }

  /** An array on one line. */
  public static String json(List<StageInfo> stages) {
    return Json.of(
        json -> {
          json.writeStartArray();
          for (StageInfo stage : stages) {
            json.writeStartObject();
            writeIdentity(json, stage);
            Json.writeFigure(json, "malwareShare", stage.model().malwareShare().orElse(Double.NaN));
            json.writeBooleanField("serving", stage.serving());
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  static void writeIdentity(JsonGenerator json, StageInfo stage) throws IOException {
    json.writeStringField("role", stage.role());
    json.writeStringField("bundle", stage.bundle());
    json.writeStringField("version", stage.version());
    json.writeStringField("model", stage.model().id());
  }
}
