package amd.lib.nd4j;

import java.nio.file.Path;
import org.deeplearning4j.config.DL4JClassLoading;
import org.nd4j.common.config.ND4JClassLoading;
import org.osgi.annotation.bundle.Header;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;

/** Points the libraries at this bundle. No native code is loaded until an array is made. */
@Header(name = Constants.BUNDLE_ACTIVATOR, value = "${@class}")
public final class Activator implements BundleActivator {
  @Override
  public void start(BundleContext context) {
    // Both would otherwise look for their back ends through the thread's class loader.
    ND4JClassLoading.setNd4jClassloader(Activator.class.getClassLoader());
    DL4JClassLoading.setDl4jClassloader(Activator.class.getClassLoader());
    // JavaCPP names its folder after a class's URL, which in OSGi differs from run to run.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.cachedir.nosubdir", "true");
    Path cache =
        Path.of(
            System.getProperty("user.home"),
            ".javacpp",
            "amd-" + context.getBundle().getHeaders().get("ND4J-Version"));
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.cachedir", cache.toString());
  }

  @Override
  public void stop(BundleContext context) {}
}
