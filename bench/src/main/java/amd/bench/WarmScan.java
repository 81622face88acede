package amd.bench;

import amd.api.sample.ApiCalls;
import amd.api.sample.Problem;
import amd.api.scan.Detector;
import amd.api.scan.ScanRequest;
import amd.api.stage.Assessment;
import amd.api.stage.Stage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Times warm scans through the Java interface, in the way that the inflate floor is timed: the CPU
 * time for the best round over a folder of APKs. It prints one JSON line.
 */
@Component(property = "name=warm-scan")
public final class WarmScan implements ToolProvider {
  private static final int ROUNDS = 8;

  private final BundleContext context;
  private final Detector detector;

  @Activate
  public WarmScan(BundleContext context, @Reference Detector detector) {
    this.context = context;
    this.detector = detector;
  }

  @Override
  public String name() {
    return "warm-scan";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    List<ScanRequest> apps;
    try (Stream<Path> files = Files.list(Path.of(args[0]))) {
      apps =
          files
              .filter(file -> file.toString().endsWith(".apk"))
              .sorted()
              .map(ScanRequest::of)
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    long byDefault = bestMillis(apps);

    // The default models read no calls, so a stage that does stands in for a model that would.
    LongAdder calls = new LongAdder();
    Stage reader =
        sample -> {
          calls.add(sample.facet(ApiCalls.class).orElseThrow().methods().size());
          return Assessment.Scored.of(0);
        };
    context.registerService(
        Stage.class, reader, FrameworkUtil.asDictionary(Map.of(Stage.ROLE, "calls")));
    long withCalls = bestMillis(apps);
    out.printf(
        Locale.ROOT,
        "{\"files\": %d, \"calls\": %d, \"defaultMillis\": %d, \"cpuMillis\": %d}%n",
        apps.size(),
        calls.sum() / ROUNDS,
        byDefault,
        withCalls);
    return 0;
  }

  private long bestMillis(List<ScanRequest> apps) {
    return TimeUnit.NANOSECONDS.toMillis(
        Stopwatch.bestNanos(ROUNDS, () -> apps.forEach(this::scan)));
  }

  private void scan(ScanRequest app) {
    List<Problem> problems = detector.scan(app).problems();
    if (!problems.isEmpty()) {
      throw new IllegalStateException(app.input().name() + ": " + problems);
    }
  }
}
