package amd.runtime.deploy;

import amd.api.rollout.Comparison;
import amd.api.rollout.Conformance;
import amd.api.rollout.Deployer;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.runtime.compare.Scorecard;
import amd.runtime.config.RuntimeSettings;
import amd.runtime.serve.Registry;
import amd.runtime.serve.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.bundle.CollisionHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/**
 * The deployer. One change happens at a time, and a thread of its own watches folders and budgets.
 */
@Component
public final class ServiceDeployer implements Deployer {
  private static final long TICK_MILLIS = 250;

  /** A crash loses a trial's figures of at most this long. */
  private static final long SAVE_SECONDS = 30;

  private final BundleContext context;
  private final Registry registry;
  private final RuntimeSettings settings;
  private final Bundles bundles;
  private final List<ServiceRegistration<?>> hooks;
  private final List<FolderWatch> watches = new ArrayList<>();
  private final List<Consumer<Deployment>> listeners = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(Threads.named("amd-deployer"));
  private volatile Optional<Rollouts> opened = Optional.empty();
  private String lastComplaint = "";

  @Activate
  public ServiceDeployer(
      BundleContext context,
      @Reference Registry registry,
      @Reference RuntimeSettings settings,
      @Reference ServiceComponentRuntime components,
      @Reference ConfigurationAdmin admin)
      throws BundleException {
    this.context = context;
    this.registry = registry;
    this.settings = settings;
    bundles = new Bundles(context, components, admin);
    bundles.uninstallAll();
    // A new build of a plugin stands beside the old, even if it has the same name and version.
    CollisionHook sideBySide =
        (operation, installer, rivals) ->
            rivals.removeIf(rival -> installer.equals(context.getBundle()));
    hooks =
        List.of(
            context.registerService(CollisionHook.class, sideBySide, null),
            context.registerService(ResolverHookFactory.class, triggers -> new Isolation(), null));
  }

  @Deactivate
  void close() throws IOException {
    Threads.stop(clock);
    hooks.forEach(ServiceRegistration::unregister);
    synchronized (this) {
      if (opened.isPresent()) {
        opened.get().close();
      }
    }
  }

  @Override
  @SuppressWarnings(
      "FutureReturnValueIgnored") // The tasks catch their failures, and end with the clock.
  public synchronized void open(Path home) throws IOException {
    if (opened.isPresent()) {
      throw new IllegalStateException("open must come once, before any deployment");
    }
    Probes probes = new Probes(context.getDataFile("probe.apk").toPath());
    Store store = new Store(home);
    Loader loader = new Loader(registry, settings, bundles, probes);
    Rollouts rollouts =
        new Rollouts(
            registry, loader, store, changed -> listeners.forEach(each -> each.accept(changed)));
    try {
      rollouts.restore();
    } catch (IOException e) {
      rollouts.close();
      throw new IOException(
          "cannot bring back what "
              + home
              + " last served: "
              + e.getMessage()
              + ". To go on without it, set its state in "
              + Rollouts.LEDGER
              + " to ROLLED_BACK",
          e);
    }
    opened = Optional.of(rollouts);
    clock.scheduleWithFixedDelay(
        () -> attend(this::tick), TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    clock.scheduleWithFixedDelay(
        () -> attend(rollouts::saveScorecard), SAVE_SECONDS, SAVE_SECONDS, TimeUnit.SECONDS);
  }

  private Rollouts rollouts() throws IOException {
    if (clock.isShutdown()) {
      throw new IllegalStateException("this AMD is closed");
    }
    if (opened.isEmpty()) {
      open(Files.createTempDirectory(context.getDataFile("").toPath(), "home-"));
    }
    return opened.orElseThrow();
  }

  private interface Duty {
    void run() throws IOException;
  }

  private synchronized void attend(Duty duty) {
    try {
      duty.run();
    } catch (IOException | RuntimeException e) {
      if (!e.toString().equals(lastComplaint) && !clock.isShutdown()) {
        System.getLogger(Deployer.class.getName())
            .log(System.Logger.Level.WARNING, "the deployer will try again: " + e);
      }
      lastComplaint = e.toString();
    }
  }

  private void tick() throws IOException {
    rollouts().enforce();
    watches.forEach(watch -> attend(watch::look));
  }

  @Override
  public synchronized Deployment deploy(Path candidate, Traffic traffic) throws IOException {
    return rollouts().deploy(Candidate.at(candidate, Optional.empty()), traffic, Set.of());
  }

  @Override
  public synchronized Deployment deployRemote(Path candidate, Traffic traffic) throws IOException {
    // With any trusted signer, every bundle is checked as it is loaded.
    if (settings.trustedSigners().isEmpty()
        && Candidate.at(candidate, Optional.empty()).files().stream()
            .anyMatch(Candidate::isBundle)) {
      throw new IOException(
          "a bundle that is uploaded needs a trusted signer, and runtime.trustedSigners names none");
    }
    return deploy(candidate, traffic);
  }

  @Override
  public void listen(Consumer<Deployment> listener) {
    listeners.add(listener);
  }

  @Override
  public synchronized Deployment route(String name, Traffic traffic) throws IOException {
    Ledger ledger = rollouts().ledger();
    Deployment known =
        ledger
            .newest(name, Deployment.State.ON_TRIAL)
            .or(
                () ->
                    ledger.newest(
                        each ->
                            (each.id().equals(name) || each.name().equals(name))
                                && each.state() != Deployment.State.REFUSED))
            .orElseThrow(() -> new IOException("no version of " + name + " was deployed"));
    return rollouts().route(known.name(), known.version(), traffic, Optional.empty());
  }

  @Override
  public synchronized Deployment rollBack(String name) throws IOException {
    Deployment live =
        rollouts().ledger().live().stream()
            .filter(each -> each.id().equals(name) || each.name().equals(name))
            .max(Comparator.comparing(each -> each.state() == Deployment.State.ON_TRIAL))
            .orElseThrow(() -> new IOException(name + " is neither serving nor on trial"));
    rollouts().rollBack(live, "it was asked for");
    return rollouts().ledger().newest(each -> each.id().equals(live.id())).orElseThrow();
  }

  @Override
  public synchronized void deployAll(Path folder, boolean watch) throws IOException {
    FolderWatch listing = new FolderWatch(folder, rollouts());
    listing.start();
    if (watch) {
      watches.add(listing);
    }
  }

  @Override
  public List<Deployment> deployments() {
    return opened.map(rollouts -> rollouts.ledger().all()).orElse(List.of());
  }

  @Override
  public Optional<Comparison> comparison() {
    return opened.flatMap(Rollouts::scorecard).map(Scorecard::comparison);
  }

  @Override
  public void label(String sha256, boolean malware) {
    opened.flatMap(Rollouts::scorecard).ifPresent(card -> card.label(sha256, malware));
  }

  @Override
  public void unlabel(String sha256) {
    opened.flatMap(Rollouts::scorecard).ifPresent(card -> card.unlabel(sha256));
  }

  @Override
  public boolean isDisputed(String sha256) {
    return opened.flatMap(Rollouts::scorecard).filter(card -> card.isDisputed(sha256)).isPresent();
  }

  @Override
  public synchronized List<Conformance> check(Optional<Path> candidate) throws IOException {
    return rollouts()
        .check(
            candidate.isPresent()
                ? Optional.of(Candidate.at(candidate.get(), Optional.empty()))
                : Optional.empty());
  }
}
