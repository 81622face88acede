package amd.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.connect.ConnectModule;
import org.osgi.framework.connect.ModuleConnector;

/**
 * Makes a bundle of each jar on the JVM's class path, through OSGi Connect. It is resolved and
 * started as any other, and the JVM's own loader has its classes. Only for that loader can a JVM
 * take classes from its archive without reading the jar, and lambdas without making them anew.
 */
final class ClassPathBundles implements ModuleConnector {

  private final Map<String, Path> jars = new HashMap<>();

  ClassPathBundles(String classPath) {
    for (String jar : classPath.split(File.pathSeparator, -1)) {
      jars.put(Path.of(jar).toUri().toString(), Path.of(jar));
    }
  }

  /** The location at which a jar is used where it lies, and is not copied. */
  String location(Path jar) {
    String address = jar.toUri().toString();
    return jars.containsKey(address) ? address : "reference:" + address;
  }

  @Override
  public Optional<ConnectModule> connect(String location) {
    return Optional.ofNullable(jars.get(location)).map(jar -> () -> new JarContent(jar));
  }

  @Override
  public void initialize(File storage, Map<String, String> configuration) {}

  @Override
  public Optional<BundleActivator> newBundleActivator() {
    return Optional.empty();
  }
}
