package amd.runtime.serve;

import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import amd.api.stage.Moment;
import amd.runtime.config.RuntimeSettings;
import amd.runtime.lease.Hold;
import amd.runtime.lease.Lease;
import amd.runtime.scan.Provided;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Runs each scan on one leased view of the services, led by any models that were loaded for it. */
@Component
public final class ServiceDetector implements Detector {
  private final Registry registry;
  private final Router router;
  private final List<Provided<?>> models;

  /** The last view and ours of it, so that ours is not built for every scan. */
  private volatile @Nullable Derived derived;

  private record Derived(Services base, Services withModels) {}

  @Activate
  public ServiceDetector(@Reference Registry registry, @Reference RuntimeSettings settings) {
    this(registry, new Router(settings::stageLimit), List.of());
  }

  private ServiceDetector(Registry registry, Router router, List<Provided<?>> models) {
    this.registry = registry;
    this.router = router;
    this.models = models;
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
      return router.scan(view(lease.get()), request, moments, hold);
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
      List<Provided<?>> loaded = ModelsFolder.load(folder, lease.get().stable().all());
      return new ServiceDetector(
          registry, router, Stream.concat(loaded.stream(), models.stream()).toList());
    }
  }

  @SuppressWarnings("ReferenceEquality") // A view is replaced, never changed.
  private Services view(Services snapshot) {
    if (models.isEmpty()) {
      return snapshot;
    }
    Derived last = derived;
    if (last == null || last.base() != snapshot) {
      last = new Derived(snapshot, snapshot.ledBy(models));
      derived = last;
    }
    return last.withModels();
  }
}
