package amd.runtime;

import amd.api.scan.Sandbox;
import amd.runtime.lease.Ranked;
import amd.runtime.scan.Pipeline;
import amd.runtime.scan.Provided;
import java.util.List;
import java.util.Optional;
import org.osgi.framework.ServiceReference;

/** The services that scans use, at one moment, and the pipeline that they make. */
record Services(Ranked<Provided<?>> all, Pipeline pipeline, List<Provided<Sandbox>> sandboxes) {
  static Services none() {
    return of(Ranked.none());
  }

  private static Services of(Ranked<Provided<?>> all) {
    return new Services(
        all,
        new Pipeline(List.of(), List.of()).ledBy(all.services()),
        Provided.ofType(Sandbox.class, all.services()));
  }

  Services with(ServiceReference<?> reference, Provided<?> service) {
    return of(all.with(reference, service));
  }

  Services without(ServiceReference<?> reference) {
    return of(all.without(reference));
  }

  /** The best sandbox that is set up to run apps. */
  Optional<Sandbox> sandbox() {
    return sandboxes.stream().map(Provided::service).filter(Sandbox::isEnabled).findFirst();
  }
}
