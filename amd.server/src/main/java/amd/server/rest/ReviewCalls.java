package amd.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.sample.Label;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.http.Operation;
import amd.server.review.LabelledFacts;
import amd.server.review.Labels;
import amd.server.review.Reviews;
import amd.server.wire.Fields;
import amd.server.wire.Json;
import amd.server.wire.Refusal;
import amd.server.wire.Sha256;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The review queue, labels, and the training data that they make. */
public record ReviewCalls(Reviews reviews, Labels labels, LabelledFacts facts) {
  /** By their ids in the OpenAPI document. */
  public Map<String, Operation> operations() {
    return Map.of(
        "listReviews",
            call ->
                Answer.json(reviews.page(call.choice("reason", Reviews.Reason.class), call.page())),
        "dismissReview",
            call -> doneIf(reviews.dismiss(app(call)), "that app is not in the review queue"),
        "listLabels", call -> Answer.json(labels.page(call.page())),
        "getLabel", call -> stored(app(call)),
        "putLabel", this::put,
        "putLabels", this::putAll,
        "deleteLabel", call -> doneIf(labels.remove(app(call)), "that app has no label"),
        "exportTrainingData",
            call ->
                new Answer.Download(
                    "application/x-ndjson", "labelled.jsonl", Map.of(), this::export));
  }

  private static String app(Call call) {
    return Sha256.parse(call.text("sha256"), "the path");
  }

  private static Answer doneIf(boolean found, String otherwise) {
    if (!found) {
      throw Refusal.Status.NOT_FOUND.because(otherwise);
    }
    return Answer.done();
  }

  private Answer stored(String sha256) {
    return Answer.json(
        labels
            .find(sha256)
            .orElseThrow(() -> Refusal.Status.NOT_FOUND.because("that app has no label")));
  }

  private Answer put(Call call) {
    String sha256 = app(call);
    labels.put(
        call.caller().name(),
        List.of(given(sha256, new Fields(Json.parse(call.body()), "the body", "label", "note"))));
    facts.extract(sha256);
    return stored(sha256);
  }

  private Answer putAll(Call call) {
    JsonNode entries = Json.parse(call.body());
    if (!entries.isArray()) {
      throw Refusal.Status.BAD_REQUEST.because(
          "the body must be a JSON array of objects with sha256 and label");
    }
    Map<String, Labels.Given> byApp = new LinkedHashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      String place = "entry " + (i + 1);
      Fields entry = new Fields(entries.get(i), place, "sha256", "label", "note");
      Labels.Given given = given(Sha256.parse(entry.text("sha256"), place), entry);
      Labels.Given earlier = byApp.put(given.sha256(), given);
      if (earlier != null && !earlier.label().equals(given.label())) {
        throw entry.wrong("contradicts an earlier one for " + given.sha256());
      }
    }
    labels.put(call.caller().name(), List.copyOf(byApp.values()));
    return Answer.json(Map.of("labelled", byApp.size()));
  }

  private static Labels.Given given(String sha256, Fields fields) {
    Label label =
        Label.parse(fields.text("label"))
            .orElseThrow(() -> fields.wrong("needs malware or benign as \"label\""));
    return new Labels.Given(sha256, label, fields.optional("note").filter(note -> !note.isBlank()));
  }

  private void export(OutputStream out) throws IOException {
    Writer text = new OutputStreamWriter(out, UTF_8);
    facts.export(text);
    text.flush();
  }
}
