package amd.runtime.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.internal.Explainer;
import amd.api.sample.Checksum;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import amd.api.scan.Verdict;
import amd.api.stage.Fusion;
import amd.api.stage.Moment;
import amd.api.stage.Stage;
import amd.runtime.policy.Policy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/** An immutable choice of stages, fusion and policy. */
public final class Pipeline {
  static final List<String> FIRST_ROLES =
      List.of(Stage.SCREEN, Stage.STATIC, Stage.TREES, Stage.DYNAMIC);
  private static final Comparator<String> RUNNING_ORDER =
      Comparator.<String>comparingInt(
              role -> FIRST_ROLES.contains(role) ? FIRST_ROLES.indexOf(role) : FIRST_ROLES.size())
          .thenComparing(Comparator.naturalOrder());

  private final List<Provided<Stage>> stages;
  private final List<Provided<Fusion>> fusions;
  private final Map<String, Provided<Stage>> serving = new LinkedHashMap<>();
  private final Policy policy;
  private final Optional<Explainer> explainer;
  private final String id;

  /**
   * Takes all services, best first. The first in each role serves, but for a stage that waits to be
   * trained, and for trees from another training than the static model's, whose scores they would
   * dilute.
   */
  public Pipeline(List<Provided<?>> services) {
    stages = Provided.ofType(Stage.class, services);
    fusions = Provided.ofType(Fusion.class, services);
    Optional<Provided<Policy>> given = Provided.ofType(Policy.class, services).stream().findFirst();
    policy = given.map(Provided::service).orElse(Policy.DEFAULT);
    explainer =
        Provided.ofType(Explainer.class, services).stream().findFirst().map(Provided::service);
    Optional<Provided<Stage>> deep = Provided.firstStage(Stage.STATIC, services);
    stages.stream()
        .sorted(
            Comparator.<Provided<Stage>, String>comparing(Provided::name, RUNNING_ORDER)
                .thenComparing(stage -> stage.model().isUntrained()))
        .filter(
            stage ->
                deep.isEmpty()
                    || !stage.name().equals(Stage.TREES)
                    || stage.model().belongsWith(deep.get().model()))
        .forEachOrdered(stage -> serving.putIfAbsent(stage.name(), stage));
    CRC32 checksum = new CRC32();
    given.ifPresent(file -> checksum.update(file.model().id().getBytes(UTF_8)));
    for (StageInfo info : describe()) {
      if (info.serving()) {
        checksum.update(
            String.join("\0", info.role(), info.bundle(), info.version(), info.model().id(), "")
                .getBytes(UTF_8));
      }
    }
    id = HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  /** Every stage in running order, and then every fusion. */
  public List<StageInfo> describe() {
    List<StageInfo> infos = new ArrayList<>();

    stages.stream()
        .sorted(Comparator.comparing(Provided::name, RUNNING_ORDER))
        .forEachOrdered(stage -> infos.add(stage.info(stage.equals(serving.get(stage.name())))));
    for (int i = 0; i < fusions.size(); i++) {
      infos.add(fusions.get(i).info(i == 0));
    }
    return List.copyOf(infos);
  }

  /** Scans an open sample. The dynamic stage tells of each step, if it can. */
  public Report scan(
      ScanRequest request, Inspection sample, Consumer<Moment> moments, Attempt attempt) {
    return new Scan(this, request, sample, moments, attempt).run();
  }

  /** The report of a scan that was given up on. */
  public Report unfinished(ScanRequest request, Problem cause) {
    Input input = request.input();
    return new Report(
            input.name(),
            input.kind(),
            input.facet(Checksum.class).map(Checksum::sha256),
            Optional.empty(),
            Verdict.UNKNOWN,
            Optional.empty(),
            id,
            List.of(),
            Coverage.names(input),
            false,
            List.of(),
            List.of(),
            List.of(cause))
        .stamped(Optional.empty(), request.reference());
  }

  Policy policy() {
    return policy;
  }

  Optional<Explainer> explainer() {
    return explainer;
  }

  String id() {
    return id;
  }

  /** The stages that serve, in running order. */
  Collection<Provided<Stage>> serving() {
    return serving.values();
  }

  Optional<Provided<Stage>> serving(String role) {
    return Optional.ofNullable(serving.get(role));
  }

  Optional<Provided<Fusion>> fusion() {
    return fusions.isEmpty() ? Optional.empty() : Optional.of(fusions.get(0));
  }
}
