package amd.api.scan;

import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A component that takes the settings named {@code SECTION.KEY}. Register it as a service with the
 * property {@value #SECTION}. They reach it through Configuration Admin, as the PID {@code
 * amd.SECTION}, and it must show them among its service properties, as Declarative Services does. A
 * plugin's section is {@code plugin.NAME}, and is checked when the plugin is deployed.
 */
@ConsumerType
public interface Configurable {
  /** The service property that names the section. */
  String SECTION = "section";

  /**
   * Checks settings, by their keys within the section, before any takes effect.
   *
   * @throws IllegalArgumentException for an unknown key or a wrong value, with a message for users
   */
  void check(Map<String, String> settings);
}
