package amd.report;

import amd.api.scan.Explanation;
import amd.api.scan.Explanation.Attribution;
import amd.api.stage.Detail;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The keys that an explanation adds to a report. */
final class ExplanationJson {
  private static final String FEATURE = "feature";

  private ExplanationJson() {}

  /** Those of the report itself. */
  static void write(JsonGenerator json, Explanation explanation) throws IOException {
    writeEvidence(json, explanation.score(), explanation.callers());
    writeAttribution(json, "branches", "role", explanation.byRoles());
  }

  /** Those of one stage. */
  static void write(JsonGenerator json, Explanation explanation, Explanation.OfStage stage)
      throws IOException {
    writeEvidence(json, stage.features(), explanation.callers());
    if (stage.calls().isPresent()) {
      writeAttribution(json, "calls", "call", stage.calls().get());
    }
    if (stage.steps().isPresent()) {
      writeAttribution(json, "steps", "steps", stage.steps().get());
    }
    Optional<Detail.Decision> decision = Detail.first(Detail.Decision.class, stage.details());
    if (decision.isPresent()) {
      writeDecision(json, decision.get());
    }
    Optional<Detail.States> states = Detail.first(Detail.States.class, stage.details());
    if (states.isPresent()) {
      writeStates(json, states.get());
    }
  }

  /** Two decimals are as many as a heat map can show. */
  private static void writeStates(JsonGenerator json, Detail.States states) throws IOException {
    json.writeObjectFieldStart("states");
    json.writeNumberField("stepsPerColumn", states.stepsPerColumn());
    json.writeArrayFieldStart("columns");
    for (float[] column : states.columns()) {
      json.writeStartArray();
      for (float unit : column) {
        json.writeNumber(Math.round(100.0 * unit) / 100.0);
      }
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeEvidence(
      JsonGenerator json, Attribution evidence, Map<String, List<String>> callers)
      throws IOException {
    json.writeNumberField("baseline", evidence.baseline());
    writeWeights(json, "evidence", FEATURE, evidence, callers);
  }

  private static void writeAttribution(
      JsonGenerator json, String key, String part, Attribution attribution) throws IOException {
    json.writeObjectFieldStart(key);
    json.writeNumberField("baseline", attribution.baseline());
    writeWeights(json, "weights", part, attribution, Map.of());
    json.writeEndObject();
  }

  private static void writeWeights(
      JsonGenerator json,
      String key,
      String part,
      Attribution attribution,
      Map<String, List<String>> callers)
      throws IOException {
    json.writeArrayFieldStart(key);
    for (Explanation.Weight weight : attribution.weights()) {
      json.writeStartObject();
      json.writeStringField(part, weight.name());
      json.writeNumberField("weight", weight.weight());
      if (part.equals(FEATURE)) {
        json.writeStringField("meaning", PlainWords.of(weight.name()));
      }
      if (callers.containsKey(weight.name())) {
        Json.writeTexts(json, "callers", callers.get(weight.name()));
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeDecision(JsonGenerator json, Detail.Decision decision)
      throws IOException {
    json.writeObjectFieldStart("decision");
    json.writeArrayFieldStart("path");
    for (Detail.Decision.Question question : decision.path()) {
      json.writeStartObject();
      json.writeStringField(FEATURE, question.feature());
      Json.writeFigure(json, "above", question.threshold().orElse(Double.NaN));
      json.writeBooleanField("answer", question.answer());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeNumberField("malwareShare", decision.malwareShare());
    json.writeArrayFieldStart("neighbours");
    for (Detail.Decision.Neighbour neighbour : decision.neighbours()) {
      json.writeStartObject();
      json.writeNumberField("apps", neighbour.apps());
      json.writeNumberField("malwareShare", neighbour.malwareShare());
      Json.writeTexts(json, "differences", neighbour.differences());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
