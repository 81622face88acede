package amd.runtime.deploy;

import java.util.Collection;
import java.util.Optional;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * Keeps each candidate's packages to itself. A wire lasts as long as its bundle, so one into
 * another candidate would let code that is in shadow, or was rolled back, go on deciding scans.
 */
final class Isolation implements ResolverHook {
  /** In a location, what follows this numbers the candidate. A shared library has no such mark. */
  static final String CANDIDATE = "#candidate-";

  @Override
  public void filterMatches(
      BundleRequirement requirement, Collection<BundleCapability> capabilities) {
    Optional<String> own = candidateOf(requirement.getRevision());
    capabilities.removeIf(
        capability ->
            candidateOf(capability.getRevision())
                .filter(other -> !own.equals(Optional.of(other)))
                .isPresent());
  }

  private static Optional<String> candidateOf(BundleRevision revision) {
    String location = revision.getBundle().getLocation();
    int mark = location.lastIndexOf(CANDIDATE);
    return mark < 0 ? Optional.empty() : Optional.of(location.substring(mark));
  }

  @Override
  public void filterResolvable(Collection<BundleRevision> candidates) {}

  @Override
  public void filterSingletonCollisions(
      BundleCapability singleton, Collection<BundleCapability> rivals) {
    rivals.removeIf(
        rival ->
            candidateOf(singleton.getRevision())
                .or(() -> candidateOf(rival.getRevision()))
                .isPresent());
  }

  @Override
  public void end() {}
}
