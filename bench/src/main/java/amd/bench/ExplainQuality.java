package amd.bench;

import amd.api.sample.Input;
import amd.api.sample.Inspector;
import amd.api.sample.Manifest;
import amd.api.scan.Detector;
import amd.api.scan.Explanation;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Explains the inputs under a path, with the default models or those of a folder. It prints the
 * time that takes, how well the weights add up, and what removing the top permissions does to
 * detections.
 */
@Component(property = "name=explain-quality")
public final class ExplainQuality implements ToolProvider {
  private static final int WARM_UP_SCANS = 200;
  private static final int REMOVED = 3;
  private static final String PERMISSION = "permission:";

  private final Detector defaults;
  private final Inspector inspector;

  @Activate
  public ExplainQuality(@Reference Detector defaults, @Reference Inspector inspector) {
    this.defaults = defaults;
    this.inspector = inspector;
  }

  @Override
  public String name() {
    return "explain-quality";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    Detector detector;
    try {
      detector = args.length > 1 ? defaults.withModels(Path.of(args[1])) : defaults;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<Input> inputs =
        inspector.find(Path.of(args[0])).stream()
            .flatMap(found -> inspector.read(found).orElseGet(Stream::empty))
            .toList();
    IntStream.range(0, WARM_UP_SCANS)
        .forEach(
            i ->
                detector.scan(
                    new ScanRequest(inputs.get(i % inputs.size()), false).explained(true)));

    measure(detector, inputs, out);
    return 0;
  }

  private static void measure(Detector detector, List<Input> inputs, PrintWriter out) {
    Random random = new Random(1);
    DoubleStream.Builder millis = DoubleStream.builder();
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    DoubleSummaryStatistics byTop = new DoubleSummaryStatistics();
    DoubleSummaryStatistics byChance = new DoubleSummaryStatistics();
    for (Input input : inputs) {
      ScanRequest request = new ScanRequest(input, false);
      long start = Race.cpuNanos();
      Report report = detector.scan(request.explained(true));
      millis.add((Race.cpuNanos() - start) / 1e6);
      if (report.explanation().isPresent()) {
        double score = report.score().orElseThrow();
        Explanation.Attribution evidence = report.explanation().get().score();
        errors.accept(
            Math.abs(
                score
                    - evidence.baseline()
                    - evidence.weights().stream().mapToDouble(Explanation.Weight::weight).sum()));
        List<String> all =
            new ArrayList<>(
                new TreeSet<>(
                    input.facet(Manifest.class).flatMap(Manifest::permissions).orElse(Set.of())));
        if (report.verdict().isDetection() && all.size() > REMOVED) {
          Collections.shuffle(all, random);
          byTop.accept(
              score
                  - without(
                      detector,
                      input,
                      evidence.weights().stream()
                          .map(weight -> weight.name().replace(PERMISSION, ""))));
          byChance.accept(score - without(detector, input, all.stream()));
        }
      }
    }
    double[] sorted = millis.build().sorted().toArray();
    out.printf(
        Locale.ROOT,
        "%d inputs; CPU of a scan with its explanation: median %.1f ms, most %.1f ms%n",
        sorted.length,
        sorted[sorted.length / 2],
        sorted[sorted.length - 1]);
    out.printf(Locale.ROOT, "The weights miss the score by %.1e at most%n", errors.getMax());
    out.printf(
        Locale.ROOT,
        "%d detections in facts lose %.2f without their top %d, and %.2f without random ones%n",
        byTop.getCount(),
        byTop.getAverage(),
        REMOVED,
        byChance.getAverage());
  }

  /** The score without the first few of some permissions. */
  private static double without(Detector detector, Input input, Stream<String> permissions) {
    List<String> removed = permissions.limit(REMOVED).toList();
    Manifest rest =
        input
            .facet(Manifest.class)
            .orElseThrow()
            .withNames(
                names ->
                    names.stream()
                        .filter(name -> !removed.contains(name))
                        .collect(Collectors.toSet()),
                UnaryOperator.identity(),
                UnaryOperator.identity());
    return detector
        .scan(new ScanRequest(input.with(Manifest.class, rest), false))
        .score()
        .orElseThrow();
  }
}
