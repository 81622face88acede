package amd.runtime.deploy;

import static java.util.Objects.requireNonNull;

import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps the deployments in step with one folder. It belongs to one thread at a time. */
final class FolderWatch {
  private final Path folder;
  private final Rollouts rollouts;

  /** Each candidate's fingerprint at the last look, and when it was last tried. */
  private Map<String, List<String>> seen = Map.of();

  private final Map<String, List<String>> tried = new HashMap<>();
  private final Map<String, IOException> refused = new TreeMap<>();
  private List<Deployment> liveWhenTried = List.of();

  FolderWatch(Path folder, Rollouts rollouts) {
    this.folder = folder.toAbsolutePath().normalize();
    this.rollouts = rollouts;
  }

  /** Deploys what is there, and throws if any of it is refused. */
  void start() throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException(folder + ": no such folder");
    }
    look();
    do {
      look();
    } while (!refused.isEmpty() && !liveWhenTried.equals(rollouts.ledger().live()));
    if (!refused.isEmpty()) {
      throw refused.values().iterator().next();
    }
  }

  /** Acts on what has not changed since the last look, since a copy takes time. */
  void look() throws IOException {
    List<Candidate> candidates = Files.exists(folder) ? Candidate.in(folder) : List.of();
    Map<String, List<String>> now = new HashMap<>();
    for (Candidate candidate : candidates) {
      if (now.put(candidate.name(), candidate.fingerprint()) != null) {
        throw new IOException(folder + " has two candidates named " + candidate.name());
      }
    }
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
    for (String name : rollouts.ledger().namesFrom(folder)) {
      if (!now.containsKey(name) && !seen.containsKey(name)) {
        rollouts.retire(name);
        tried.remove(name);
        refused.remove(name);
      }
    }
    seen = now;
  }

  private void deploy(Candidate candidate) {
    refused.remove(candidate.name());
    try {
      rollouts.deploy(candidate, Traffic.all());
    } catch (IOException e) {
      refused.put(candidate.name(), e);
    }
  }
}
