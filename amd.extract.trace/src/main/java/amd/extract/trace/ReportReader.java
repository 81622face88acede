package amd.extract.trace;

import amd.api.sample.Input;
import amd.api.sample.InputReader;
import amd.extract.trace.sandbox.ReportCursor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Recognises sandbox reports. It outranks the reader of facts, whose keys a report has too. */
@Component(property = "service.ranking:Integer=2")
public final class ReportReader implements InputReader {
  private static final Pattern NAME = Pattern.compile("(?is).*\\.json(\\.gz)?");

  @Override
  public Optional<Stream<Input>> read(Path file) {
    return NAME.matcher(file.toString()).matches() && isReport(file)
        ? Optional.of(Stream.of(Input.recording(file)))
        : Optional.empty();
  }

  private static boolean isReport(Path file) {
    try (Opened opened = Opened.of(file)) {
      return ReportCursor.isReport(opened.in());
    } catch (IOException leftToTheReaderOfFacts) {
      return false;
    }
  }
}
