package amd.bench;

import amd.api.sample.Feed;
import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Trace;
import amd.api.scan.Detector;
import amd.api.scan.ScanRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Takes a folder of strace logs, and times them through the Java interface. */
@Component(property = "name=trace-speed")
public final class TraceSpeed implements ToolProvider {
  private static final int TURNS = 4;

  /** One log in so many is explained. */
  private static final int EXPLAINED = 20;

  private final Inspector inspector;
  private final Detector detector;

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
    new Race("Java, warm, " + logs.size() + " logs: CPU", 1)
        .add("the floor: reading their lines", logs, Floor::lines)
        .add("making their steps", logs, this::parse)
        .add("scan", logs, log -> detector.scan(request(log)))
        .add("watch", logs, this::watch)
        .run(TURNS, out);
    List<Path> some =
        IntStream.iterate(0, i -> i < logs.size(), i -> i + EXPLAINED).mapToObj(logs::get).toList();
    new Race("Java, warm, " + some.size() + " logs: CPU", 1)
        .add("scan", some, log -> detector.scan(request(log)))
        .add("scan, explained", some, log -> detector.scan(request(log).explained(true)))
        .run(TURNS, out);
    return 0;
  }

  private static ScanRequest request(Path log) {
    return new ScanRequest(Input.recording(log), false);
  }

  private void parse(Path log) {
    try (Inspection sample = inspector.open(Input.recording(log))) {
      sample.facet(Trace.class).orElseThrow().forEachStep(step -> {});
    }
  }

  private void watch(Path log) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      detector.watch(
          new ScanRequest(Input.feed("log", new Feed(in, false, Optional.empty())), true),
          moment -> {});
    }
  }
}
