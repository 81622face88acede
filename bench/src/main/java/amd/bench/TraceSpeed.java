package amd.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Trace;
import amd.api.scan.Detector;
import amd.api.scan.ScanRequest;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Times a folder of strace logs through the Java interface: reading their lines, making their
 * steps, and scanning them. It prints one JSON line.
 */
@Component(property = "name=trace-speed")
public final class TraceSpeed implements ToolProvider {
  private static final int ROUNDS = 4;

  private final Inspector inspector;
  private final Detector detector;
  private final LongAdder lines = new LongAdder();
  private final LongAdder events = new LongAdder();

  @Activate
  public TraceSpeed(@Reference Inspector inspector, @Reference Detector detector) {
    this.inspector = inspector;
    this.detector = detector;
  }

  @Override
  public String name() {
    return "trace-speed";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    List<Path> logs = inspector.find(Path.of(args[0])).stream().map(Found::file).toList();
    long reading = millis(logs, this::readLines);
    long parsing = millis(logs, this::parse);
    long scanning =
        millis(logs, log -> detector.scan(new ScanRequest(Input.recording(log), false)));
    out.printf(
        Locale.ROOT,
        "{\"lines\": %d, \"events\": %d, \"readMillis\": %d, \"parseMillis\": %d, \"scanMillis\": %d}%n",
        lines.sum() / ROUNDS,
        events.sum() / ROUNDS,
        reading,
        parsing,
        scanning);
    return 0;
  }

  private static long millis(List<Path> logs, Consumer<Path> work) {
    return TimeUnit.NANOSECONDS.toMillis(Stopwatch.bestNanos(ROUNDS, () -> logs.forEach(work)));
  }

  private void readLines(Path log) {
    try (Stream<String> all = Files.lines(log, ISO_8859_1)) {
      lines.add(all.count());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void parse(Path log) {
    try (Inspection sample = inspector.open(Input.recording(log))) {
      sample.facet(Trace.class).orElseThrow().forEachStep(step -> events.add(step.events().size()));
    }
  }
}
