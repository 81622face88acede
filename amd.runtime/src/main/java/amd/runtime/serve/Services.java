package amd.runtime.serve;

import amd.api.stage.Stage;
import amd.runtime.scan.Provided;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What scans use at one moment.
 *
 * @param installed the services of bundles that the deployer did not install, best first
 * @param deployed what the deployer has serving, best first
 * @param candidate the stable lineup, led by any trial's services
 */
public record Services(
    List<Provided<?>> installed,
    List<Provided<?>> deployed,
    Optional<Trial> trial,
    Lineup stable,
    Lineup candidate) {
  static Services of(
      List<Provided<?>> installed, List<Provided<?>> deployed, Optional<Trial> trial) {
    Lineup stable = new Lineup(Stream.concat(deployed.stream(), installed.stream()).toList());
    return new Services(
        installed,
        deployed,
        trial,
        stable,
        stable.ledBy(trial.map(Trial::services).orElse(List.of())));
  }

  /** These services, with some models before all that serves. */
  Services ledBy(List<Provided<?>> models) {
    return of(installed, Stream.concat(models.stream(), deployed.stream()).toList(), trial);
  }

  /** These services with no stage in a role, and no trial. */
  Services without(String role) {
    Lineup rest =
        new Lineup(
            stable.all().stream()
                .filter(each -> each.type() != Stage.class || !each.name().equals(role))
                .toList());
    return new Services(installed, deployed, Optional.empty(), rest, rest);
  }

  boolean usesAny(List<Provided<?>> services) {
    return !Collections.disjoint(candidate.all(), services);
  }
}
