package amd.extract.facts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import amd.api.sample.Input;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Optional;

/** JSON Lines, in UTF-8. A bad line costs only itself. */
final class LineRecords extends Records {
  private final BufferedReader lines;
  private int number;

  LineRecords(RecordMeter in, Path file) {
    super(in, file);
    // Latin-1 hands each line's bytes on unchanged, for Jackson to decode.
    lines = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
  }

  @Override
  Optional<Input> read() throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      number++;
      try (JsonParser json = JSON.createParser(line.getBytes(ISO_8859_1))) {
        if (json.nextToken() != null) {
          Object value = JsonValues.read(json);
          return Optional.of(
              json.nextToken() == null
                  ? FactsRecord.toInput(value, place(number))
                  : FactsRecord.unreadable(place(number), "the line has more than one JSON value"));
        }
      } catch (JsonProcessingException e) {
        return Optional.of(invalid(number, e));
      }
    }
    return Optional.empty();
  }
}
