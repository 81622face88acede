package amd.report;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.stage.Detail;
import amd.api.stage.Moment;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Optional;

/** A stage's view of the steps of a trace, as JSON. */
public final class MomentJson {
  /** Four decimals keep a timeline short, and are more than a step's figures can claim. */
  private static final double PRECISION = 1e4;

  private MomentJson() {}

  /** One step of a watch, on one line. It says whether the alarm has been raised by now. */
  public static String of(Moment moment, boolean alarm) {
    return Json.of(
        json -> {
          json.writeStartObject();
          writeFields(json, moment);
          json.writeBooleanField("alarm", alarm);
          json.writeEndObject();
        });
  }

  static void write(JsonGenerator json, Detail.Timeline timeline) throws IOException {
    json.writeStartObject();
    json.writeFieldName("alarm");
    if (timeline.alarm().isPresent()) {
      json.writeStartObject();
      writeFields(json, timeline.alarm().get());
      json.writeEndObject();
    } else {
      json.writeNull();
    }
    Json.writeTexts(
        json, "ignored", timeline.ignored().stream().sorted().map(Channel::key).toList());
    json.writeArrayFieldStart("steps");
    for (Detail.Timeline.Span span : timeline.spans()) {
      json.writeStartObject();
      writeFields(json, span.worst());
      json.writeNumberField("attention", rounded(span.attention()));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeFields(JsonGenerator json, Moment moment) throws IOException {
    json.writeNumberField("step", moment.step());
    json.writeNumberField("time", seconds(moment).orElse(null));
    for (Event.Topic topic : Event.Topic.values()) {
      json.writeNumberField(Json.word(topic), moment.events().getOrDefault(topic, 0));
    }
    Json.writeFigure(json, "score", rounded(moment.score().orElse(Double.NaN)));
    json.writeStringField("label", Json.word(moment.label()));
    Json.writeFigure(
        json, "anomaly", moment.score().isPresent() ? rounded(moment.anomaly()) : Double.NaN);
  }

  /** To a tenth, as steps are. Empty if the recording has no times. */
  static Optional<BigDecimal> seconds(Moment moment) {
    return moment.startMillis().stream()
        .mapToObj(millis -> BigDecimal.valueOf(millis / 100, 1))
        .findFirst();
  }

  private static double rounded(double value) {
    return Math.rint(value * PRECISION) / PRECISION;
  }
}
