package amd.runtime.deploy;

import amd.api.scan.Configurable;
import amd.api.train.Trainer;
import amd.runtime.config.AdminConfigurator;
import amd.runtime.serve.Offers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/**
 * Installs a candidate's bundles beside those that serve, starts them, and takes their services.
 */
final class Bundles {
  /** These share classes or own native code, so a second copy could not work. */
  private static final Pattern SINGLE = Pattern.compile("amd\\.(api|model|lib\\..*)");

  private final BundleContext context;
  private final ServiceComponentRuntime components;
  private final ConfigurationAdmin admin;
  private final AtomicLong installs = new AtomicLong();

  Bundles(BundleContext context, ServiceComponentRuntime components, ConfigurationAdmin admin) {
    this.context = context;
    this.components = components;
    this.admin = admin;
  }

  /** Removes all that we installed before a host's framework last stopped. */
  void uninstallAll() throws BundleException {
    for (Bundle bundle : context.getBundles()) {
      if (bundle.getLocation().startsWith(Offers.DEPLOYED)) {
        bundle.uninstall();
      }
    }
  }

  void load(List<Path> jars, Loaded loaded) throws IOException {
    List<Bundle> bundles = new ArrayList<>();
    long number = installs.incrementAndGet();
    try {
      for (Path jar : jars) {
        install(jar, number, loaded).ifPresent(bundles::add);
      }
      for (Bundle bundle : bundles) {
        if (bundle.getHeaders().get(Constants.FRAGMENT_HOST) == null) {
          bundle.start(Bundle.START_TRANSIENT);
        }
      }
    } catch (BundleException e) {
      throw new IOException(Refusals.explain(e), e);
    }
    List<ServiceReference<?>> references = new ArrayList<>();
    bundles.forEach(
        bundle ->
            references.addAll(
                List.of(
                    Objects.requireNonNullElse(
                        bundle.getRegisteredServices(), new ServiceReference<?>[0]))));
    // Only the laboratory starts a trainer, whose libraries a scanner lacks.
    references.removeIf(
        reference ->
            List.of((String[]) reference.getProperty(Constants.OBJECTCLASS))
                .equals(List.of(Trainer.class.getName())));
    references.sort(Collections.reverseOrder());
    for (ServiceReference<?> reference : references) {
      take(reference, loaded);
    }
    for (Bundle bundle : bundles) {
      Refusals.requireComponentsRun(components, bundle);
    }
    if (loaded.services().isEmpty()
        && bundles.stream()
            .anyMatch(bundle -> bundle.getLocation().contains(Isolation.CANDIDATE))) {
      throw new IOException(
          "it offers nothing: a stage is a Stage service with the property role, and a library goes in one folder with the bundle that needs it");
    }
  }

  private Optional<Bundle> install(Path jar, long number, Loaded loaded)
      throws IOException, BundleException {
    String name = symbolicName(jar);
    boolean single = SINGLE.matcher(name).matches();
    String location =
        Offers.DEPLOYED
            + jar.getFileName()
            + (single ? "#size-" + Files.size(jar) : Isolation.CANDIDATE + number);
    if (single
        && Stream.of(context.getBundles())
            .anyMatch(bundle -> name.equals(bundle.getSymbolicName()))) {
      if (context.getBundle(location) == null) {
        throw new IOException(
            "another " + name + " is in use, and can be replaced only with a restart");
      }
      return Optional.empty();
    }
    Bundle bundle = context.installBundle(location, Files.newInputStream(jar));
    if (!single) {
      loaded.owns(bundle::uninstall);
    }
    return Optional.of(bundle);
  }

  private static String symbolicName(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      return Optional.ofNullable(file.getManifest())
          .map(manifest -> manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME))
          .map(header -> header.split(";", -1)[0].strip())
          .orElseThrow(
              () ->
                  new IOException(
                      jar.getFileName() + " is not an OSGi bundle: it has no Bundle-SymbolicName"));
    } catch (ZipException e) {
      throw new IOException(jar.getFileName() + " is cut off or is no jar: " + e.getMessage(), e);
    }
  }

  /** A service that cannot be had is one whose component failed, which is reported afterwards. */
  private void take(ServiceReference<?> reference, Loaded loaded) throws IOException {
    Object service = context.getService(reference);
    if (service == null) {
      return;
    }
    loaded.owns(() -> context.ungetService(reference));
    for (String type : (String[]) reference.getProperty(Constants.OBJECTCLASS)) {
      if (type.startsWith("amd.api.") && !reference.isAssignableTo(context.getBundle(), type)) {
        throw new IOException("it has its own copy of amd.api; import that instead");
      }
    }
    if (service instanceof Configurable configurable) {
      configurable.check(
          AdminConfigurator.settings(
              admin, String.valueOf(reference.getProperty(Configurable.SECTION))));
    }
    loaded.services().addAll(Offers.of(reference, service));
  }
}
