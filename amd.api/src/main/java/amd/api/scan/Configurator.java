package amd.api.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/** Applies a configuration file. The runtime provides it. */
@ProviderType
public interface Configurator {
  /**
   * Returns once the settings in a Java properties file are in effect.
   *
   * @throws IOException if the file cannot be read, or has an unknown key or a wrong value; nothing
   *     is changed then
   */
  void apply(Path file) throws IOException;

  /** The sections that were applied for plugins of which none is deployed. */
  Set<String> unclaimed();
}
