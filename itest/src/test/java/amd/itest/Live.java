package amd.itest;

import amd.api.rollout.Deployer;
import amd.api.rollout.Deployment;
import amd.api.sample.Checksum;
import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.scan.ScanRequest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Traffic for an embedded detector, and waiting for what its threads do. The test's time limit ends
 * a wait.
 */
final class Live {
  private Live() {}

  /** Facts of a plain app, with a hash of its own. */
  static ScanRequest app(int number) {
    return new ScanRequest(
        Input.facts(
            "live" + number,
            List.of(
                new Checksum(sha256(number)),
                Manifest.of(Optional.of(Set.of("android.permission.INTERNET")), Optional.empty()))),
        true);
  }

  static String sha256(int number) {
    return String.format("%064x", number);
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(20);
    }
  }

  static List<Deployment.State> states(Deployer deployer) {
    return deployer.deployments().stream().map(Deployment::state).toList();
  }
}
