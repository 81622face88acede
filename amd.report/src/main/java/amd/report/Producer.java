package amd.report;

import java.time.InstantSource;

/**
 * What events for other systems say of their origin.
 *
 * @param version that of AMD
 * @param clock gives each event its time
 */
public record Producer(String version, InstantSource clock) {
  /** The name of the product and of its vendor. */
  static final String NAME = "AMD";
}
