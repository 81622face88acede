package amd.runtime;

import amd.api.sample.Inspector;
import amd.api.scan.Detector;
import amd.api.scan.Report;
import amd.api.scan.Sandbox;
import amd.api.scan.ScanRequest;
import amd.api.scan.StageInfo;
import amd.api.stage.Fusion;
import amd.api.stage.FusionLoader;
import amd.api.stage.ModelInfo;
import amd.api.stage.ModelLoader;
import amd.api.stage.Moment;
import amd.api.stage.Stage;
import amd.runtime.lease.Snapshots;
import amd.runtime.scan.Provided;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/**
 * The detector service. It follows all stages, not just the best, so that the next one serves the
 * moment that one goes. An unbind returns only when no scan uses the service any more.
 */
@Component
public final class ServiceDetector implements Detector {
  private final Snapshots<Services> services = new Snapshots<>(Services.none());
  private final Detector detector;

  @Activate
  public ServiceDetector(@Reference Inspector inspector) {
    detector = new LeasingDetector(services, inspector, List.of());
  }

  @Reference(
      cardinality = ReferenceCardinality.MULTIPLE,
      policy = ReferencePolicy.DYNAMIC,
      target = "(" + Stage.ROLE + "=*)",
      unbind = "remove")
  void addStage(Stage stage, ServiceReference<?> reference) {
    add(Stage.class, stage, reference.getProperty(Stage.ROLE), reference, stage.model());
  }

  @Reference(
      cardinality = ReferenceCardinality.MULTIPLE,
      policy = ReferencePolicy.DYNAMIC,
      unbind = "remove")
  void addFusion(Fusion fusion, ServiceReference<?> reference) {
    add(Fusion.class, fusion, StageInfo.FUSION, reference, fusion.model());
  }

  @Reference(
      cardinality = ReferenceCardinality.MULTIPLE,
      policy = ReferencePolicy.DYNAMIC,
      target = "(" + ModelLoader.KIND + "=*)",
      unbind = "remove")
  void addLoader(ModelLoader loader, ServiceReference<?> reference) {
    add(
        ModelLoader.class,
        loader,
        reference.getProperty(ModelLoader.KIND),
        reference,
        codeOnly(loader));
  }

  @Reference(
      cardinality = ReferenceCardinality.MULTIPLE,
      policy = ReferencePolicy.DYNAMIC,
      target = "(" + ModelLoader.KIND + "=*)",
      unbind = "remove")
  void addFusionLoader(FusionLoader loader, ServiceReference<?> reference) {
    add(
        FusionLoader.class,
        loader,
        reference.getProperty(ModelLoader.KIND),
        reference,
        codeOnly(loader));
  }

  @Reference(
      cardinality = ReferenceCardinality.MULTIPLE,
      policy = ReferencePolicy.DYNAMIC,
      unbind = "remove")
  void addSandbox(Sandbox sandbox, ServiceReference<?> reference) {
    add(Sandbox.class, sandbox, "sandbox", reference, codeOnly(sandbox));
  }

  void remove(ServiceReference<?> reference) {
    services.updateAndDrain(all -> all.without(reference));
  }

  private <S> void add(
      Class<S> type, S service, Object name, ServiceReference<?> reference, ModelInfo model) {
    Bundle bundle = reference.getBundle();
    Provided<S> provided =
        new Provided<>(
            type,
            service,
            name.toString(),
            String.valueOf(bundle.getSymbolicName()),
            bundle.getVersion().toString(),
            model);
    services.update(all -> all.with(reference, provided));
  }

  private static ModelInfo codeOnly(Object service) {
    return new ModelInfo(service.getClass().getName(), OptionalDouble.empty());
  }

  @Override
  public Report scan(ScanRequest request) {
    return detector.scan(request);
  }

  @Override
  public Report watch(ScanRequest request, Consumer<Moment> moments) {
    return detector.watch(request, moments);
  }

  @Override
  public List<StageInfo> stages() {
    return detector.stages();
  }

  @Override
  public Detector withModels(Path folder) throws IOException {
    return detector.withModels(folder);
  }
}
