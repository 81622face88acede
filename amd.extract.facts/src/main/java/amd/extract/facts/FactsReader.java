package amd.extract.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.internal.Packed;
import amd.api.sample.Input;
import amd.api.sample.InputReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Streams facts from {@code .json} and {@code .jsonl} files, packed or not. It outranks the reader
 * of apps, which has to open every file.
 */
@Component(property = "service.ranking:Integer=1")
public final class FactsReader implements InputReader {
  private static final Pattern NAME =
      Pattern.compile(
          ".*\\.(json|(?<lines>jsonl|ndjson))(\\.(gz|zip))?",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  /** An array of objects, or an object whose first key is on the next line. */
  private static final Pattern DOCUMENT_START =
      Pattern.compile("\\uFEFF?\\s*(\\[\\s*\\{|\\{\\h*\\R\\s*\")");

  /** How far into a document we look for a key of facts. */
  private static final int HEAD_BYTES = 1 << 16;

  @Override
  public Optional<Stream<Input>> read(Path file) throws IOException {
    Matcher name = NAME.matcher(file.toString());
    if (!name.matches()) {
      return Optional.empty();
    }
    String head = head(file);
    boolean lines = name.group("lines") != null;
    if (lines && !DOCUMENT_START.matcher(head).lookingAt()) {
      return Optional.of(new LineRecords(new RecordMeter(Packed.open(file)), file).stream());
    }
    // Jackson reads a document in UTF-16 too, where a key is its ASCII with zeros between.
    return lines || Keys.TELLING.matcher(head.replace("\0", "")).find()
        ? Optional.of(new DocumentRecords(new RecordMeter(Packed.open(file)), file).stream())
        : Optional.empty();
  }

  /** What one read gives, so that a gzip file that is cut off later still yields its start. */
  private static String head(Path file) throws IOException {
    try (InputStream in = Packed.open(file)) {
      byte[] head = new byte[HEAD_BYTES];
      return new String(head, 0, Math.max(0, in.read(head)), UTF_8);
    }
  }
}
