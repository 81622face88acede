package amd.api.rollout;

import java.util.Optional;

/**
 * One version of a candidate.
 *
 * @param version the start of the SHA-256 of its content
 * @param traffic what it has, or last had
 * @param reason why it was refused or rolled back
 */
public record Deployment(
    String name, String version, State state, Traffic traffic, Optional<String> reason) {
  /** Where a version stands. */
  public enum State {
    SERVING,
    /** In shadow or in a split. */
    ON_TRIAL,
    /** A newer version serves, and this one comes back if that is rolled back. */
    STANDBY,
    ROLLED_BACK,
    /** Its file was taken out of a watched folder. */
    RETIRED,
    REFUSED
  }

  /** {@code NAME@VERSION}, which is also the name of its arm in reports. */
  public String id() {
    return name + "@" + version;
  }
}
