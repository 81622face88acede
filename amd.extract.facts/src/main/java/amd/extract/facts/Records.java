package amd.extract.facts;

import amd.api.sample.Input;
import amd.api.sample.Problem;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The records of one facts file, in order. */
abstract class Records {
  static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private final RecordMeter in;
  private final Path file;
  private boolean failed;

  Records(RecordMeter in, Path file) {
    this.in = in;
    this.file = file;
  }

  /** The next record, or empty at the end. If it throws, nothing more can be read. */
  abstract Optional<Input> read() throws IOException;

  /** The records, read as they are taken. A failure is the last of them. */
  final Stream<Input> stream() {
    Problem none = new Problem(Problem.NOT_AN_APP, "the file holds no facts");
    Input first = next().orElseGet(() -> Input.unreadable(file.toString(), Input.Kind.FACTS, none));
    return Stream.iterate(Optional.of(first), Optional::isPresent, previous -> next())
        .map(Optional::orElseThrow)
        .onClose(this::close);
  }

  final String place(int line) {
    return file + ":" + line;
  }

  final Input invalid(int line, JsonProcessingException cause) {
    String reason =
        cause instanceof JsonEOFException
            ? "the JSON is cut off"
            : "it is not valid JSON: " + cause.getOriginalMessage();
    return FactsRecord.unreadable(place(line), reason);
  }

  private Optional<Input> next() {
    in.restart();
    try {
      return failed ? Optional.empty() : read();
    } catch (JsonProcessingException e) {
      failed = true;
      return Optional.of(invalid(e.getLocation() == null ? 1 : e.getLocation().getLineNr(), e));
    } catch (IOException e) {
      failed = true;
      return Optional.of(Input.unreadable(file.toString(), Input.Kind.FACTS, Problem.of(e)));
    }
  }

  private void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
