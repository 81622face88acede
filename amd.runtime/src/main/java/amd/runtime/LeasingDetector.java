package amd.runtime;

import amd.api.sample.Inspection;
import amd.api.sample.Inspector;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.Sandbox;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import amd.api.stage.Moment;
import amd.runtime.lease.Lease;
import amd.runtime.lease.Snapshots;
import amd.runtime.sandbox.SecondLook;
import amd.runtime.scan.Pipeline;
import amd.runtime.scan.Provided;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs each scan on one leased snapshot of the services, led by any models that were loaded. */
final class LeasingDetector implements Detector {
  private final Snapshots<Services> services;
  private final Inspector inspector;
  private final List<Provided<?>> models;

  /** The last snapshot's pipeline and ours for it, so that ours is not built for every scan. */
  private volatile @Nullable Derived derived;

  private record Derived(Pipeline base, Pipeline withModels) {}

  LeasingDetector(Snapshots<Services> services, Inspector inspector, List<Provided<?>> models) {
    this.services = services;
    this.inspector = inspector;
    this.models = models;
  }

  @Override
  public Report scan(ScanRequest request) {
    return watch(request, moment -> {});
  }

  @Override
  public Report watch(ScanRequest request, Consumer<Moment> moments) {
    try (Lease<Services> lease = services.lease()) {
      Pipeline pipeline = pipeline(lease.get());
      Function<ScanRequest, Report> scanner =
          each -> {
            try (Inspection sample = inspector.open(each.input())) {
              return pipeline.scan(each, sample, moments);
            }
          };
      Optional<Sandbox> sandbox = lease.get().sandbox();
      return sandbox.isPresent()
          ? SecondLook.scan(request, sandbox.get(), scanner)
          : scanner.apply(request);
    }
  }

  @Override
  public List<StageInfo> stages() {
    try (Lease<Services> lease = services.lease()) {
      return pipeline(lease.get()).describe();
    }
  }

  @Override
  public Detector withModels(Path folder) throws IOException {
    try (Lease<Services> lease = services.lease()) {
      List<Provided<?>> loaded = ModelsFolder.load(folder, lease.get().all().services());
      return new LeasingDetector(
          services, inspector, Stream.concat(loaded.stream(), models.stream()).toList());
    }
  }

  private Pipeline pipeline(Services snapshot) {
    if (models.isEmpty()) {
      return snapshot.pipeline();
    }
    Derived last = derived;
    if (last == null || last.base() != snapshot.pipeline()) {
      last = new Derived(snapshot.pipeline(), snapshot.pipeline().ledBy(models));
      derived = last;
    }
    return last.withModels();
  }
}
