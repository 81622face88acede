package amd.launch;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.jar.JarFile;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;

/** The scanner for {@code amd.embed}, which gives it a service's type and gets the service. */
public final class Embedded implements Function<Class<?>, Object>, Closeable {
  private final Container container;

  /** Starts the bundles in a folder. The framework offers the host's API in place of its bundle. */
  public Embedded(Path bundles) throws IOException, BundleException {
    List<Path> jars = new ArrayList<>(Container.jarsIn(bundles));
    Path api =
        jars.stream()
            .filter(jar -> String.valueOf(jar.getFileName()).startsWith("amd.api-"))
            .findFirst()
            .orElseThrow();
    jars.remove(api);
    try (JarFile jar = new JarFile(api.toFile())) {
      String packages = jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE);
      // The JVM has one set of URL handlers, which is the host's. Only ND4J needs the framework's.
      container =
          new Container(
              Map.of(
                  Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                  packages,
                  "felix.service.urlhandlers",
                  "false"),
              "");
    }
    try {
      container.start(jars);
    } catch (BundleException | RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public Object apply(Class<?> type) {
    return container.service(type, Optional.empty());
  }

  @Override
  public void close() throws IOException {
    try (container) {
      container.stop();
    } catch (BundleException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
