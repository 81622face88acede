package amd.runtime.deploy;

import static java.util.Objects.requireNonNull;

import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keeps the deployments in step with one folder. It belongs to one thread at a time. */
final class FolderWatch {
  private final Path folder;
  private final Rollouts rollouts;

  /** Each candidate's fingerprint at the last look, and when it was last tried. */
  private Map<String, List<String>> seen = Map.of();

  private final Map<String, List<String>> tried = new HashMap<>();
  private final Map<String, IOException> refused = new TreeMap<>();

  /** A file does not undo what was decided for its version. At the start, nor for a later one. */
  private final Set<Deployment.State> decided =
      EnumSet.complementOf(EnumSet.of(Deployment.State.RETIRED, Deployment.State.REFUSED));

  private List<Deployment> liveWhenTried = List.of();

  FolderWatch(Path folder, Rollouts rollouts) {
    this.folder = folder.toAbsolutePath().normalize();
    this.rollouts = rollouts;
  }

  /**
   * Deploys what is there. It throws if any of it is refused, and no earlier version serves
   * instead.
   */
  void start() throws IOException {

    look();
    do {
      look();
    } while (!refused.isEmpty() && !liveWhenTried.equals(rollouts.ledger().live()));
    decided.remove(Deployment.State.STANDBY);
    for (Map.Entry<String, IOException> refusal : refused.entrySet()) {
      if (rollouts.ledger().newest(refusal.getKey(), Deployment.State.SERVING).isEmpty()) {
        throw refusal.getValue();
      }
    }
  }

  /** Acts on what has not changed since the last look, since a copy takes time. */
  void look() throws IOException {
    // A lost mount is no wish to take every plugin out.
    if (!Files.isDirectory(folder)) {
      throw new IOException(folder + ": no such folder");
    }
    List<Candidate> candidates = new ArrayList<>(Candidate.in(folder));
    Map<String, List<String>> now = new HashMap<>();
    Set<String> clashes = new TreeSet<>();
    for (Candidate candidate : candidates) {
      if (now.put(candidate.name(), candidate.fingerprint()) != null) {
        clashes.add(candidate.name());
      }
    }
    candidates.removeIf(candidate -> clashes.contains(candidate.name()));
    // What one candidate lacked, another may have brought since.
    if (!liveWhenTried.equals(rollouts.ledger().live())) {
      tried.keySet().removeAll(refused.keySet());
      liveWhenTried = rollouts.ledger().live();
    }
    for (Candidate candidate : candidates) {
      List<String> fingerprint = requireNonNull(now.get(candidate.name()));
      if (fingerprint.equals(seen.get(candidate.name()))
          && !fingerprint.equals(tried.put(candidate.name(), fingerprint))) {
        deploy(candidate);
      }
    }
    for (String name :
        rollouts.ledger().from(folder).stream().map(Deployment::name).distinct().toList()) {
      if (!now.containsKey(name) && !seen.containsKey(name)) {
        rollouts.retire(name, folder);
        tried.remove(name);
        refused.remove(name);
      }
    }
    seen = now;
    if (!clashes.isEmpty()) {
      throw new IOException(
          folder
              + " has two candidates with each of the names "
              + clashes
              + ", and neither is deployed");
    }
  }

  private void deploy(Candidate candidate) {
    refused.remove(candidate.name());
    try {
      rollouts.deploy(candidate, Traffic.all(), decided);
    } catch (IOException e) {
      refused.put(candidate.name(), e);
    }
  }
}
