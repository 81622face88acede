package amd.runtime.serve;

import amd.api.scan.Detector;
import amd.api.scan.Drift;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import amd.api.stage.Moment;
import amd.api.stage.Stage;
import amd.runtime.config.RuntimeSettings;
import amd.runtime.drift.DriftMeter;
import amd.runtime.lease.Hold;
import amd.runtime.lease.Lease;
import amd.runtime.policy.PolicyFile;
import amd.runtime.scan.Provided;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Runs each scan on one leased view of the services, which a derived detector alters. */
@Component
public final class ServiceDetector implements Detector {
  private final Registry registry;
  private final Router router;
  private final UnaryOperator<Services> alteration;
  private final DriftMeter drift;

  /**
   * The last view and ours of it, so that ours is not built for every scan. It must pin no retired
   * bundle.
   */
  private volatile WeakReference<@Nullable Derived> derived = new WeakReference<>(null);

  private record Derived(Services base, Services altered) {}

  @Activate
  public ServiceDetector(@Reference Registry registry, @Reference RuntimeSettings settings) {
    this(registry, new Router(settings), UnaryOperator.identity(), new DriftMeter());
  }

  private ServiceDetector(
      Registry registry, Router router, UnaryOperator<Services> alteration, DriftMeter drift) {
    this.drift = drift;
    this.registry = registry;
    this.router = router;
    this.alteration = alteration;
  }

  @Deactivate
  void close() {
    router.close();
  }

  @Override
  public Report scan(ScanRequest request) {
    return watch(request, moment -> {});
  }

  @Override
  public Report watch(ScanRequest request, Consumer<Moment> moments) {
    Lease<Services> lease = registry.lease();
    Runnable release =
        () -> {
          lease.close();
          request.release().run();
        };
    try (Hold hold = new Hold(release)) {
      Report report = router.scan(view(lease.get()), request, moments, hold);
      drift.add(report);
      return report;
    }
  }

  @Override
  public List<StageInfo> stages() {
    try (Lease<Services> lease = registry.lease()) {
      return view(lease.get()).stable().pipeline().describe();
    }
  }

  @Override
  public Detector withModels(Path folder) throws IOException {
    try (Lease<Services> lease = registry.lease()) {
      List<Provided<?>> loaded = ModelsFolder.load(folder, view(lease.get()).stable().all());
      return altered(services -> services.ledBy(loaded), new DriftMeter());
    }
  }

  @Override
  public Detector withPolicy(Path file) throws IOException {
    List<Provided<?>> policy = List.of(PolicyFile.read(file));
    return altered(services -> services.ledBy(policy), drift);
  }

  @Override
  public Drift drift() {
    return drift.measure(
        stages().stream()
            .filter(stage -> stage.serving() && stage.role().equals(Stage.STATIC))
            .findFirst()
            .map(StageInfo::model));
  }

  @Override
  public Detector without(String role) {
    return altered(services -> services.without(role), new DriftMeter());
  }

  private Detector altered(UnaryOperator<Services> further, DriftMeter meter) {
    return new ServiceDetector(
        registry, router, services -> further.apply(alteration.apply(services)), meter);
  }

  @SuppressWarnings("ReferenceEquality") // A view is replaced, never changed.
  private Services view(Services snapshot) {

    Derived last = derived.get();
    if (last == null || last.base() != snapshot) {
      last = new Derived(snapshot, alteration.apply(snapshot));
      derived = new WeakReference<>(last);
    }
    return last.altered();
  }
}
