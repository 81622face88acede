package amd.server;

import amd.api.internal.FactsWriter;
import amd.api.internal.Server;
import amd.api.rollout.Deployer;
import amd.api.sample.Inspector;
import amd.api.scan.Configurable;
import amd.api.scan.Detector;
import amd.api.scan.Section;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;

/** The server as a service. When its bundle stops, it drains before the runtime can go. */
@Component(
    service = {Server.class, Configurable.class},
    configurationPid = "amd." + Server.SECTION,
    property = Configurable.SECTION + "=" + Server.SECTION)
public final class ServerComponent implements Server, Configurable {
  /** A guess at a shorter token could succeed over a network. */
  private static final int MIN_REMOTE_TOKEN = 20;

  private final Engine engine;
  private final CountDownLatch stopping = new CountDownLatch(1);

  /** Held while it serves. */
  private final Semaphore turn = new Semaphore(1);

  private volatile Map<String, Object> settings;

  @Activate
  public ServerComponent(
      BundleContext context,
      Map<String, Object> settings,
      @Reference Detector detector,
      @Reference Deployer deployer,
      @Reference Inspector inspector,
      @Reference FactsWriter factsWriter) {
    this.settings = settings;
    engine =
        new Engine(
            detector,
            deployer,
            inspector,
            factsWriter,
            context.getBundle().getVersion().toString());
  }

  /** They take effect at the next start. */
  @Modified
  void configure(Map<String, Object> changed) {
    settings = changed;
  }

  @Override
  public void check(Map<String, String> given) {
    Section section = new Section(Server.SECTION, given);
    section.allowOnly(Settings.KEYS);
    Settings.of(section, engine.version());
  }

  @Override
  public void serve(Options options, Consumer<String> notices, Consumer<String> troubles)
      throws IOException, InterruptedException {
    options.adminToken().ifPresent(token -> requireUsable(token, options.address()));
    if (!turn.tryAcquire()) {
      throw new IllegalStateException("it serves already");
    }
    try (Assembly server =
        new Assembly(
            engine,
            Settings.of(new Section(Server.SECTION, settings), engine.version()),
            options,
            troubles)) {
      server.start(notices);
      stopping.await();
    } finally {
      turn.release();
    }
  }

  private static void requireUsable(String token, InetSocketAddress address) {
    if (!token.matches("\\p{Graph}+")) {
      throw new IllegalArgumentException(
          ADMIN_TOKEN
              + " needs one or more characters of ASCII, and no space; unset it to have a token made");
    }
    if (token.length() < MIN_REMOTE_TOKEN
        && !address.isUnresolved()
        && !address.getAddress().isLoopbackAddress()) {
      throw new IllegalArgumentException(
          ADMIN_TOKEN
              + " needs "
              + MIN_REMOTE_TOKEN
              + " or more characters for a server that others can reach");
    }
  }

  @Deactivate
  void stop() {
    stopping.countDown();
    turn.acquireUninterruptibly();
  }
}
