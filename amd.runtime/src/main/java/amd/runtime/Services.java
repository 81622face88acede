package amd.runtime;

import amd.api.stage.Fusion;
import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.runtime.lease.Ranked;
import amd.runtime.scan.Pipeline;
import amd.runtime.scan.Provided;
import org.osgi.framework.ServiceReference;

/** The stage, fusion and loader services at one moment, and the pipeline that they make. */
record Services(
    Ranked<Provided<Stage>> stages,
    Ranked<Provided<Fusion>> fusions,
    Ranked<Provided<ModelLoader>> loaders,
    Pipeline pipeline) {

  static Services none() {
    return of(Ranked.none(), Ranked.none(), Ranked.none());
  }

  private static Services of(
      Ranked<Provided<Stage>> stages,
      Ranked<Provided<Fusion>> fusions,
      Ranked<Provided<ModelLoader>> loaders) {
    return new Services(
        stages, fusions, loaders, new Pipeline(stages.services(), fusions.services()));
  }

  Services withStage(ServiceReference<?> reference, Provided<Stage> stage) {
    return of(stages.with(reference, stage), fusions, loaders);
  }

  Services withFusion(ServiceReference<?> reference, Provided<Fusion> fusion) {
    return of(stages, fusions.with(reference, fusion), loaders);
  }

  Services withLoader(ServiceReference<?> reference, Provided<ModelLoader> loader) {
    return of(stages, fusions, loaders.with(reference, loader));
  }

  Services without(ServiceReference<?> reference) {
    return of(stages.without(reference), fusions.without(reference), loaders.without(reference));
  }
}
