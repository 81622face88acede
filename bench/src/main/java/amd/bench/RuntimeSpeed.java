package amd.bench;

import amd.api.sample.Found;
import amd.api.sample.Input;
import amd.api.sample.Inspector;
import amd.api.scan.Detector;
import amd.api.scan.ScanRequest;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Fusion;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Takes a facts file, and times what the runtime adds to its stages and its fusion: the lease, the
 * routing, the policy and the report.
 */
@Component(property = "name=runtime-speed")
public final class RuntimeSpeed implements ToolProvider {
  private static final int RECORDS = 10_000;
  private static final int TURNS = 20;

  private final Detector detector;
  private final Inspector inspector;
  private final Fusion fusion;
  private final List<Serving> stages;

  private record Serving(String role, Stage stage, ModelInfo model) {}

  @Activate
  public RuntimeSpeed(
      @Reference Detector detector,
      @Reference Inspector inspector,
      @Reference Fusion fusion,
      @Reference(service = Stage.class) List<Map.Entry<Map<String, Object>, Stage>> stages) {
    this.detector = detector;
    this.inspector = inspector;
    this.fusion = fusion;
    this.stages =
        stages.stream()
            .map(
                each ->
                    new Serving(
                        String.valueOf(each.getKey().get(Stage.ROLE)),
                        each.getValue(),
                        each.getValue().model()))
            .toList();
  }

  @Override
  public String name() {
    return "runtime-speed";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    List<Input> records;
    try (Stream<Input> all = inspector.read(Found.alone(Path.of(args[0]))).orElseThrow()) {
      records = all.limit(RECORDS).toList();
    }
    double[] micros =
        new Race("Java, warm, " + records.size() + " facts records, no early exit: CPU", 1)
            .add("the stages and fusion, called directly", records, this::fuse)
            .add("scan", records, input -> detector.scan(new ScanRequest(input, true)))
            .run(TURNS, out);
    out.printf(
        Locale.ROOT,
        "  so the runtime takes %.1f us a scan%n",
        (micros[1] - micros[0]) / records.size());
    return 0;
  }

  private void fuse(Input input) {
    List<Contribution> heard = new ArrayList<>();
    for (Serving each : stages) {
      if (each.stage().assess(input) instanceof Assessment.Scored scored) {
        heard.add(new Contribution(each.role(), each.model(), scored));
      }
    }
    fusion.fuse(heard);
  }
}
