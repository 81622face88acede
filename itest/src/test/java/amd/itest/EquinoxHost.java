package amd.itest;

import java.io.File;
import java.util.Arrays;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.spi.ToolProvider;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/**
 * A host with a framework of its own. It installs a folder of bundles, and runs the command line.
 */
public final class EquinoxHost {
  private EquinoxHost() {}

  public static void main(String[] args) throws Exception {
    Framework framework =
        ServiceLoader.load(FrameworkFactory.class)
            .findFirst()
            .orElseThrow()
            .newFramework(Map.of(Constants.FRAMEWORK_STORAGE, args[0]));
    framework.start();
    BundleContext context = framework.getBundleContext();
    for (File jar : new File(args[1]).listFiles()) {
      context.installBundle(jar.toURI().toString());
    }
    for (Bundle bundle : context.getBundles()) {
      bundle.start();
    }
    System.out.println(framework.getSymbolicName());
    context
        .getService(context.getServiceReference(ToolProvider.class))
        .run(System.out, System.err, Arrays.copyOfRange(args, 2, args.length));
    framework.stop();
    framework.waitForStop(0);
  }
}
