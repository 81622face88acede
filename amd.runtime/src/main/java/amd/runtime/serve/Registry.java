package amd.runtime.serve;

import amd.runtime.lease.Lease;
import amd.runtime.lease.Snapshots;
import amd.runtime.scan.Provided;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.util.tracker.ServiceTracker;

/**
 * Follows all services, not just the best, so that the next one serves the moment that one goes. A
 * service is let go only when no scan uses it any more.
 */
@Component(service = Registry.class)
public final class Registry {
  private final Snapshots<Services> snapshots =
      new Snapshots<>(Services.of(List.of(), List.of(), Optional.empty()));
  private final Map<ServiceReference<?>, List<Provided<?>>> installed = new HashMap<>();
  private boolean opened;
  private final ServiceTracker<Object, List<Provided<?>>> tracker;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  @Activate
  public Registry(BundleContext context) throws InvalidSyntaxException {
    String anyType =
        Offers.TYPES.stream()
            .map(type -> "(objectClass=" + type.getName() + ")")
            .collect(Collectors.joining("", "(|", ")"));
    tracker =
        new ServiceTracker<>(context, context.createFilter(anyType), null) {
          @Override
          public @Nullable List<Provided<?>> addingService(ServiceReference<Object> reference) {
            // A deployed bundle's services wait for the deployer to probe them.
            Object service =
                Offers.isDeployed(reference.getBundle()) ? null : context.getService(reference);
            return service == null ? null : add(reference, Offers.of(reference, service));
          }

          @Override
          public void removedService(ServiceReference<Object> reference, List<Provided<?>> offers) {
            withdraw(reference, offers);
            context.ungetService(reference);
          }
        };
    tracker.open();
    publishFirst();
  }

  /** The services that were there at the start make one view, and not one each. */
  private synchronized void publishFirst() {
    opened = true;
    publish();
  }

  private synchronized List<Provided<?>> add(
      ServiceReference<?> reference, List<Provided<?>> offers) {
    installed.put(reference, offers);
    publish();
    return offers;
  }

  private synchronized void remove(ServiceReference<?> reference) {
    installed.remove(reference);
    publish();
  }

  /** In OSGi's order: the highest ranking first, and the oldest among equals. */
  private void publish() {
    if (opened) {
      List<Provided<?>> bestFirst =
          installed.entrySet().stream()
              .sorted(Map.Entry.comparingByKey(Collections.reverseOrder()))
              .flatMap(service -> service.getValue().stream())
              .toList();
      snapshots.update(now -> Services.of(bestFirst, now.deployed(), now.trial()));
    }
  }

  /** A call that never ends must not keep the framework from stopping. */
  private void withdraw(ServiceReference<?> reference, List<Provided<?>> offers) {
    remove(reference);
    CompletableFuture.anyOf(drained(offers), closed).join();
  }

  @Deactivate
  void close() {
    closed.complete(true);
    tracker.close();
  }

  /** Leases the services of the moment. */
  public Lease<Services> lease() {
    return snapshots.lease();
  }

  /** Switches to what the deployer wants, in one step. */
  public void route(List<Provided<?>> deployed, Optional<Trial> trial) {
    snapshots.update(now -> Services.of(now.installed(), deployed, trial));
  }

  /** Completes when no scan can use any of some services that were taken out. */
  public CompletableFuture<Void> drained(List<Provided<?>> services) {
    return snapshots.drained(earlier -> earlier.usesAny(services));
  }
}
