package amd.launch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.launch.Framework;

/** A running framework with private storage, so that any number can run at once. */
final class Container implements AutoCloseable {
  /** A plugin whose code hangs must not keep its host from going on. */
  private static final long STOP_MILLIS = 30_000;

  private static final String RUNTIME = "amd.runtime";
  private static final String SERVER = "amd.server";

  private final Path storage;
  private final ClassPathBundles connected;
  private final Framework framework;

  Container(Map<String, String> more, String classPath) throws IOException {
    connected = new ClassPathBundles(classPath);
    storage = Files.createTempDirectory("amd-");
    Map<String, String> properties = new HashMap<>(more);
    properties.put(Constants.FRAMEWORK_STORAGE, storage.toString());
    properties.put("felix.cache.locking", "false");

    // A component that fails is refused with its reason, which needs no stack trace beside it.
    properties.put("ds.log.enabled", "false");
    // The resolver's own threads would outlive the framework by a minute.
    properties.put("felix.resolver.parallelism", "1");
    // Unless it is told to wait, the bundle with Jetty opens port 8080 on every interface.
    properties.put("org.apache.felix.http.require.config", "true");
    properties.put("org.ops4j.pax.logging.DefaultServiceLog.level", "NONE");
    // A plugin must not find on the class path what it failed to import, since a server has it
    // elsewhere.
    properties.put(
        "felix.bootdelegation.implicit", String.valueOf(!classPath.contains(File.pathSeparator)));
    framework = new Felix(properties, connected);
  }

  static List<Path> jarsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }

  /** Starts bundles. They are used where they lie, and never copied. */
  void start(List<Path> jars) throws BundleException {
    framework.start();
    UsageRecords.dropWithTheirBundles(framework);
    List<Bundle> bundles = new ArrayList<>();
    for (Path jar : jars) {
      bundles.add(framework.getBundleContext().installBundle(connected.location(jar)));
    }
    for (Bundle bundle : bundles) {
      bundle.start();
    }
  }

  /** A service of a type, perhaps the one that has a name. */
  <S> S service(Class<S> type, Optional<String> name) {
    BundleContext context = framework.getBundleContext();
    try {
      return context
          .getServiceReferences(type, name.map(wanted -> "(name=" + wanted + ")").orElse(null))
          .stream()
          .max(Comparator.naturalOrder())
          .map(context::getService)
          .orElseThrow(
              () ->
                  new IllegalStateException(
                      "no bundle offers " + name.orElse(type.getSimpleName())));
    } catch (InvalidSyntaxException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /**
   * Stops the runtime first, which would otherwise hold each stage until its last call has ended.
   */
  void stop() throws BundleException, InterruptedException {
    stopBundle(RUNTIME);
    framework.stop();
    framework.waitForStop(STOP_MILLIS);
  }

  /**
   * Lets a server drain, and then the runtime store its trial. Any other command has nothing to
   * save.
   */
  void drainServer() throws BundleException {
    if (stopBundle(SERVER)) {
      stopBundle(RUNTIME);
    }
  }

  private boolean stopBundle(String name) throws BundleException {
    BundleContext context = framework.getBundleContext();
    for (Bundle bundle : context == null ? new Bundle[0] : context.getBundles()) {
      if (name.equals(bundle.getSymbolicName())) {
        bundle.stop();
        return true;
      }
    }
    return false;
  }

  /**
   * Deletes the storage. It is moved first, so that a scan which still runs can unpack nothing more
   * into it.
   */
  @Override
  public void close() {
    try (Stream<Path> files =
        Files.walk(Files.move(storage, storage.resolveSibling(storage.getFileName() + ".old")))) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
