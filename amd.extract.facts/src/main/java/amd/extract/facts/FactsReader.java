package amd.extract.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.sample.Input;
import amd.api.sample.InputReader;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.osgi.service.component.annotations.Component;

/**
 * Streams facts from {@code .json} and {@code .jsonl} files, gzipped or not. It outranks the reader
 * of apps, which has to open every file.
 */
@Component(property = "service.ranking:Integer=1")
public final class FactsReader implements InputReader {
  private static final Pattern NAME =
      Pattern.compile(
          ".*\\.json(?<lines>l)?(?<gzip>\\.gz)?", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private static final Pattern DOCUMENT_START = Pattern.compile("\\uFEFF?\\s*(\\[|\\{\\h*\\R)");
  private static final int HEAD_BYTES = 64;

  /** How many tokens into a document we look for a key of facts. */
  private static final int TOKENS_TO_TELL = 10_000;

  @Override
  public Optional<Stream<Input>> read(Path file) throws IOException {
    Matcher name = NAME.matcher(file.toString());
    if (!name.matches()) {
      return Optional.empty();
    }
    boolean gzipped = name.group("gzip") != null;
    if (name.group("lines") != null && !startsAsDocument(file, gzipped)) {
      return Optional.of(new LineRecords(open(file, gzipped), file).stream());
    }
    return name.group("lines") != null || mayHoldFacts(file, gzipped)
        ? Optional.of(new DocumentRecords(open(file, gzipped), file).stream())
        : Optional.empty();
  }

  /** Whether it opens an array, or an object that goes on in the next line. */
  private static boolean startsAsDocument(Path file, boolean gzipped) throws IOException {
    try (InputStream in = open(file, gzipped)) {
      return DOCUMENT_START.matcher(new String(in.readNBytes(HEAD_BYTES), UTF_8)).lookingAt();
    }
  }

  /** Only sound JSON can show that it is about something else. */
  private static boolean mayHoldFacts(Path file, boolean gzipped) throws IOException {
    try (JsonParser json = Records.JSON.createParser(open(file, gzipped))) {
      for (int i = 0; i < TOKENS_TO_TELL && json.nextToken() != null; i++) {
        if (json.currentToken() == JsonToken.FIELD_NAME
            && Keys.TELLING.stream().anyMatch(json.currentName()::equalsIgnoreCase)) {
          return true;
        }
      }
      return false;
    } catch (JsonProcessingException e) {
      return true;
    }
  }

  private static InputStream open(Path file, boolean gzipped) throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(file));
    try {
      return gzipped ? new GZIPInputStream(in) : in;
    } catch (IOException e) {
      in.close();
      throw new IOException("it is not a whole gzip file", e);
    }
  }
}
