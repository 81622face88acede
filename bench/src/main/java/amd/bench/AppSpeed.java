package amd.bench;

import amd.api.internal.FactsWriter;
import amd.api.sample.ApiCalls;
import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.sample.Problem;
import amd.api.scan.Detector;
import amd.api.scan.ScanRequest;
import amd.api.stage.Assessment;
import amd.api.stage.Stage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.spi.ToolProvider;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Takes folders of APKs, and times warm scans of each through the Java interface, beside the floor.
 */
@Component(property = "name=app-speed")
public final class AppSpeed implements ToolProvider {
  private static final int TURNS = 8;

  /** A turn reads about this much, however small the apps are. */
  private static final long TURN_BYTES = 1 << 20;

  /** So much that it hardly counts how long one thread is alone with the last app. */
  private static final long THREADED_BYTES = 1 << 30;

  /** Opening an app takes about as long as reading this much. */
  private static final long OPENING_BYTES = 1 << 15;

  private final BundleContext context;
  private final Detector detector;
  private final Inspector inspector;
  private final FactsWriter writer;

  @Activate
  public AppSpeed(
      BundleContext context,
      @Reference Detector detector,
      @Reference Inspector inspector,
      @Reference FactsWriter writer) {
    this.context = context;
    this.detector = detector;
    this.inspector = inspector;
    this.writer = writer;
  }

  @Override
  public String name() {
    return "app-speed";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    for (String folder : args) {
      List<Path> apps = inspector.find(Path.of(folder)).stream().map(Found::file).toList();
      long bytes = apps.stream().mapToLong(app -> app.toFile().length()).sum();
      String title =
          String.format(
              Locale.ROOT, "Java, warm, %d apps of %,d kB in all", apps.size(), bytes / 1000);
      int repeats = (int) (1 + TURN_BYTES / bytes);
      new Race(title + ": CPU", repeats)
          .add("the floor: hashing and inflating", apps, Floor::inflate)
          .add("scan", apps, app -> scan(ScanRequest.of(app)))
          .add("scan, no early exit", apps, app -> scan(new ScanRequest(Input.app(app), true)))
          .add("scan that reads all API calls", () -> scanCalls(apps))
          .add("features", apps, this::facts)
          .run(TURNS, out);
      new Race(title + ", explained: CPU", 1 + repeats / 20)
          .add("scan", apps, app -> scan(ScanRequest.of(app)))
          .add("scan, explained", apps, app -> scan(ScanRequest.of(app).explained(true)))
          .run(TURNS, out);
      int copies = (int) (1 + THREADED_BYTES / (bytes + OPENING_BYTES * apps.size()));
      List<Path> many = Collections.nCopies(copies, apps).stream().flatMap(List::stream).toList();
      new Race(title + ", " + copies + " times over: elapsed", 1)
          .byTheWallClock()
          .add("two threads", () -> inThreads(2, many))
          .add("one thread", () -> inThreads(1, many))
          .run(TURNS, out);
    }
    return 0;
  }

  private void scan(ScanRequest request) {
    List<Problem> problems = detector.scan(request).problems();
    if (!problems.isEmpty()) {
      throw new IllegalStateException(request.input().name() + ": " + problems);
    }
  }

  /** The default models read no calls, so a stage that does stands in for a model that would. */
  private void scanCalls(List<Path> apps) {
    Stage reader =
        sample ->
            Assessment.Scored.of(
                sample.facet(ApiCalls.class).orElseThrow().methods().isEmpty() ? 0 : 0.01);
    ServiceRegistration<Stage> serving =
        context.registerService(
            Stage.class, reader, FrameworkUtil.asDictionary(Map.of(Stage.ROLE, "calls")));
    apps.forEach(app -> scan(ScanRequest.of(app)));
    serving.unregister();
  }

  private void facts(Path app) {
    try (Inspection sample = inspector.open(Input.app(app))) {
      writer.toJson(sample);
    }
  }

  private void inThreads(int count, List<Path> apps)
      throws InterruptedException, ExecutionException {
    ExecutorService pool = Executors.newFixedThreadPool(count);
    try {
      for (Future<?> done :
          apps.stream()
              .<Future<?>>map(app -> pool.submit(() -> scan(ScanRequest.of(app))))
              .toList()) {
        done.get();
      }
    } finally {
      pool.shutdown();
    }
  }
}
