package amd.report;

import amd.api.scan.Drift;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Drift as text. */
public final class DriftSummary {
  private DriftSummary() {}

  /** For people. */
  public static String table(Drift drift) {
    List<String> lines = new ArrayList<>();
    lines.add("Compared " + drift.apps() + " apps with the static model's training.");
    lines.add(
        drift.scoreShift().isPresent()
            ? String.format(
                Locale.ROOT,
                "The shift of their scores is %.3f; above 0.25 it is major.",
                drift.scoreShift().getAsDouble())
            : "There are no scores to compare.");
    lines.add(
        Remarks.percent(drift.unfamiliarShare())
            + " ask for an Android permission that the training data lacked.");
    drift
        .unfamiliar()
        .forEach(
            permission ->
                lines.add(
                    String.format(
                        "%9s  %s",
                        Remarks.percent(permission.getValue()),
                        Terminal.plain(permission.getKey()))));
    if (drift.apps() < Drift.MIN_APPS) {
      lines.add("It takes " + Drift.MIN_APPS + " apps to say whether to retrain.");
    } else {
      lines.add(
          drift.reasons().isEmpty()
              ? "Neither calls for retraining."
              : "Retrain: " + String.join("; ", drift.reasons()) + ".");
    }
    return String.join(System.lineSeparator(), lines);
  }

  /** One object on one line. */
  public static String json(Drift drift) {
    return Json.of(
        json -> {
          json.writeStartObject();
          json.writeNumberField("apps", drift.apps());
          Json.writeFigure(json, "scoreShift", drift.scoreShift().orElse(Double.NaN));
          json.writeNumberField("unfamiliarShare", drift.unfamiliarShare());
          json.writeObjectFieldStart("unfamiliar");
          for (Map.Entry<String, Double> permission : drift.unfamiliar()) {
            json.writeNumberField(permission.getKey(), permission.getValue());
          }
          json.writeEndObject();
          Json.writeTexts(json, "retrain", drift.reasons());
          json.writeEndObject();
        });
  }
}
