package amd.launch;

import java.lang.reflect.Field;
import java.util.Map;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.launch.Framework;

/**
 * Mends a leak in Felix 7.0.5. Its registry keeps a record for each bundle that has used a service,
 * until that service goes, and with it the whole of an uninstalled bundle. No interface reaches
 * those records, so each replaced plugin would cost up to 100 kB for good.
 */
final class UsageRecords {
  private UsageRecords() {}

  /** Has a running framework forget each bundle that is uninstalled. */
  static void dropWithTheirBundles(Framework felix) {
    Map<?, ?> byBundle = (Map<?, ?>) field(field(felix, "m_registry"), "m_inUseMap");
    SynchronousBundleListener forget =
        event -> {
          if (event.getType() == BundleEvent.UNINSTALLED) {
            byBundle.remove(event.getBundle());
          }
        };
    felix.getBundleContext().addBundleListener(forget);
  }

  private static Object field(Object owner, String name) {
    try {
      Field field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(
          "this Felix has no field " + name + "; see whether it still has the leak", e);
    }
  }
}
