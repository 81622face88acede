package amd.runtime.config;

import amd.api.internal.Server;
import amd.api.sample.Problem;
import amd.api.scan.Configurable;
import amd.api.scan.Configurator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Dictionary;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Has each section's component check its settings, and then hands them to Configuration Admin. */
@Component
public final class AdminConfigurator implements Configurator {
  /** Configuration Admin delivers on a thread of its own, within milliseconds. */
  private static final long DELIVERY_SECONDS = 30;

  private static final long POLL_MILLIS = 2;

  private final BundleContext context;
  private final ConfigurationAdmin admin;
  private final Set<String> applied = ConcurrentHashMap.newKeySet();

  @Activate
  public AdminConfigurator(BundleContext context, @Reference ConfigurationAdmin admin) {
    this.context = context;
    this.admin = admin;
  }

  @Override
  public void apply(Path file) throws IOException {
    try {
      Map<String, Map<String, String>> sections = ConfigFile.read(file);
      sections.forEach(this::check);
      for (Map.Entry<String, Map<String, String>> section : sections.entrySet()) {
        admin
            .getConfiguration("amd." + section.getKey(), "?")
            .update(FrameworkUtil.asDictionary(section.getValue()));
        applied.add(section.getKey());
        if (components().containsKey(section.getKey())) {
          awaitDelivery(section.getKey(), section.getValue());
        }
      }
    } catch (IOException e) {
      throw new IOException(file + ": " + Problem.of(e).message(), e);
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  @Override
  public Set<String> unclaimed() {
    Set<String> sections = new TreeSet<>(applied);
    sections.removeAll(components().keySet());
    sections.remove(Server.SECTION);
    return sections;
  }

  /** What a section was last given. */
  public static Map<String, String> settings(ConfigurationAdmin admin, String section)
      throws IOException {
    Dictionary<String, Object> stored =
        admin.getConfiguration("amd." + section, "?").getProperties();
    Map<String, String> settings = new TreeMap<>();
    if (stored != null) {
      FrameworkUtil.asMap(stored).forEach((key, value) -> settings.put(key, value.toString()));
    }
    settings.remove(Constants.SERVICE_PID);
    return settings;
  }

  private void check(String section, Map<String, String> settings) {
    ServiceReference<Configurable> reference = components().get(section);
    if (reference == null
        && (section.startsWith(ConfigFile.PLUGIN) || section.equals(Server.SECTION))) {
      return; // A plugin checks them when it is deployed, and the server when it starts.
    }
    Configurable component = reference == null ? null : context.getService(reference);
    if (component == null) {
      throw new IllegalArgumentException(
          "there is no setting "
              + (section.isEmpty() ? "" : section + ".")
              + settings.keySet().iterator().next()
              + "; write SECTION.KEY = VALUE, where the sections are "
              + String.join(", ", components().keySet()));
    }
    try {
      component.check(settings);
    } finally {
      context.ungetService(reference);
    }
  }

  /** Declarative Services updates a service's properties after it has told the component. */
  private void awaitDelivery(String section, Map<String, String> settings) throws IOException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(DELIVERY_SECONDS);
    while (!shows(components().get(section), settings)) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException("the section " + section + " did not take its settings");
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
    }
  }

  private static boolean shows(
      @Nullable ServiceReference<?> reference, Map<String, String> settings) {
    return reference != null
        && settings.entrySet().stream()
            .allMatch(
                setting -> setting.getValue().equals(reference.getProperty(setting.getKey())));
  }

  private Map<String, ServiceReference<Configurable>> components() {
    Map<String, ServiceReference<Configurable>> bySection = new TreeMap<>();
    try {
      context
          .getServiceReferences(Configurable.class, null)
          .forEach(
              reference ->
                  bySection.put(
                      String.valueOf(reference.getProperty(Configurable.SECTION)), reference));
    } catch (InvalidSyntaxException e) {
      throw new AssertionError("there is no filter", e);
    }
    return bySection;
  }
}
