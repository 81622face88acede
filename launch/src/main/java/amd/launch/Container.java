package amd.launch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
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
  private final Path storage;
  private final Framework framework;

  Container() throws IOException {
    storage = Files.createTempDirectory("amd-");
    framework =
        new Felix(
            Map.of(
                Constants.FRAMEWORK_STORAGE, storage.toString(), "felix.cache.locking", "false"));
  }

  /** Starts every jar in the folders. They are used where they lie, and never copied. */
  void start(List<Path> folders) throws IOException, BundleException {
    framework.start();
    List<Bundle> bundles = new ArrayList<>();
    for (Path folder : folders) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
          bundles.add(framework.getBundleContext().installBundle("reference:" + jar.toUri()));
        }
      }
    }
    for (Bundle bundle : bundles) {
      bundle.start();
    }
  }

  /** The command that a bundle offers under this name. */
  ToolProvider tool(String name) throws InvalidSyntaxException {
    BundleContext context = framework.getBundleContext();
    return context.getServiceReferences(ToolProvider.class, "(name=" + name + ")").stream()
        .findFirst()
        .map(context::getService)
        .orElseThrow(() -> new IllegalStateException("no bundle offers the command " + name));
  }

  /** Deletes the storage. It is for the end of the process: the bundles hold nothing to save. */
  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(storage)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
