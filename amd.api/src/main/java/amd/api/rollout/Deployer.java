package amd.api.rollout;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Deploys candidates: a bundle, a model file, or a folder of either. A candidate is named after its
 * file, and each content is a version. The runtime provides it; it is thread-safe.
 */
@ProviderType
public interface Deployer {
  /**
   * Keeps versions and state in a folder, and brings back what it holds. It must come before any
   * deployment. Without it, nothing outlives the framework.
   *
   * @throws IOException if the folder is in use, or something that last served cannot be loaded
   */
  void open(Path home) throws IOException;

  /**
   * Copies a candidate, loads, warms and probes it, and then gives it traffic in one step.
   *
   * @throws IOException with the reason, if it is refused; what served before goes on
   */
  Deployment deploy(Path candidate, Traffic traffic) throws IOException;

  /**
   * Deploys a candidate that came over a network. Each bundle in it needs a trusted signer, even
   * where a local one would not.
   */
  Deployment deployRemote(Path candidate, Traffic traffic) throws IOException;

  /**
   * Tells a listener of each version whose state or traffic changes from now on. It is called on
   * the thread that made the change, once that is in effect, and must not throw.
   */
  void listen(Consumer<Deployment> listener);

  /**
   * Changes the traffic of a version that was deployed before, even one that was rolled back.
   *
   * @param name {@code NAME@VERSION}, or a name alone for its version on trial, or else its newest
   */
  Deployment route(String name, Traffic traffic) throws IOException;

  /** Gives a version all traffic. */
  default Deployment promote(String name) throws IOException {
    return route(name, Traffic.all());
  }

  /**
   * Takes out the version of this name that is on trial, or else the one that serves. What served
   * before it comes back, and it stays out until it is routed or deployed again.
   */
  Deployment rollBack(String name) throws IOException;

  /**
   * Deploys each bundle and each folder in a folder, and its model files as one candidate.
   *
   * @param watch whether to go on deploying what is put there, and retiring what is taken out
   * @throws IOException if anything that is there now is refused, and no earlier version of it
   *     serves
   */
  void deployAll(Path folder, boolean watch) throws IOException;

  /** Every version that is known, the oldest first. */
  List<Deployment> deployments();

  /** How the arms of the present trial compare, or those of the last. */
  Optional<Comparison> comparison();

  /** Feeds back the truth about an app. It counts if the trial has scanned that app. */
  void label(String sha256, boolean malware);

  /** Takes back an app's label. */
  void unlabel(String sha256);

  /**
   * Whether both arms of the trial have scanned an app, and only one sent it to review or blocked
   * it.
   */
  boolean isDisputed(String sha256);

  /**
   * Holds a candidate against the rules that every stage must keep, and deploys nothing. Without a
   * candidate, it checks the stages that serve.
   *
   * @throws IOException if it would be refused
   */
  List<Conformance> check(Optional<Path> candidate) throws IOException;
}
