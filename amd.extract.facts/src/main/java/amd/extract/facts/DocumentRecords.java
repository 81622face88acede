package amd.extract.facts;

import amd.api.sample.Input;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** JSON with any layout: objects one after another, or in an array. */
final class DocumentRecords extends Records {
  private final JsonParser json;

  DocumentRecords(RecordMeter in, Path file) throws IOException {
    super(in, file);
    json = JSON.createParser(in);
  }

  @Override
  Optional<Input> read() throws IOException {
    JsonToken token = json.nextToken();
    while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
      token = json.nextToken();
    }
    if (token == null) {
      return Optional.empty();
    }
    String place = place(json.currentTokenLocation().getLineNr());
    return Optional.of(FactsRecord.toInput(JsonValues.read(json), place));
  }
}
