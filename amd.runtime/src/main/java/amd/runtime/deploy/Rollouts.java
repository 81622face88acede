package amd.runtime.deploy;

import static java.util.Objects.requireNonNull;

import amd.api.rollout.Conformance;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.api.sample.Problem;
import amd.runtime.compare.Scorecard;
import amd.runtime.scan.Provided;
import amd.runtime.serve.Registry;
import amd.runtime.serve.Trial;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The versions and their traffic. Each change loads what is new, stores the state, switches in one
 * step and then retires what is old; if any of that fails, nothing has changed. It belongs to one
 * thread at a time.
 */
final class Rollouts implements AutoCloseable {
  static final String LEDGER = "rollouts.properties";
  private static final String SCORECARD = "comparison.properties";

  private final Registry registry;
  private final Loader loader;
  private final Store store;
  private final Consumer<Deployment> changes;
  private final Map<String, Loaded> loaded = new HashMap<>();
  private volatile Ledger ledger = new Ledger(List.of());
  private volatile Optional<Scorecard> scorecard = Optional.empty();

  Rollouts(Registry registry, Loader loader, Store store, Consumer<Deployment> changes) {
    this.changes = changes;
    this.registry = registry;
    this.loader = loader;
    this.store = store;
  }

  /** Brings back what was stored. */
  void restore() throws IOException {
    Ledger stored = store.read(LEDGER, Ledger::of).orElse(ledger);
    scorecard = store.read(SCORECARD, Scorecard::of);
    ledger = stored;
    commit(stored);
  }

  /** The state. Any thread may ask. */
  Ledger ledger() {
    return ledger;
  }

  /** That of the present trial, or of the last. Any thread may ask. */
  Optional<Scorecard> scorecard() {
    return scorecard;
  }

  /**
   * Deploys a candidate, unless its version is known and in one of some states, which then stands.
   */
  Deployment deploy(Candidate candidate, Traffic traffic, Set<Deployment.State> standing)
      throws IOException {
    String version = store.copy(candidate);
    Optional<Deployment> known =
        ledger.newest(
            each -> each.name().equals(candidate.name()) && each.version().equals(version));
    if (known.filter(each -> standing.contains(each.state())).isPresent()) {
      return known.get();
    }
    return route(candidate.name(), version, traffic, candidate.folder());
  }

  Deployment route(String name, String version, Traffic traffic, Optional<Path> folder)
      throws IOException {
    boolean trial = traffic.mode() != Traffic.Mode.ALL;
    Deployment wanted =
        new Deployment(
            name,
            version,
            trial ? Deployment.State.ON_TRIAL : Deployment.State.SERVING,
            traffic,
            Optional.empty());
    if (trial) {
      requireRoomForTrial(wanted);
    }
    Ledger next =
        trial
            ? ledger
            : ledger.mark(
                each -> each.name().equals(name) && each.state() == Deployment.State.SERVING,
                Deployment.State.STANDBY,
                Optional.empty());
    try {
      commit(next.with(wanted, folder));
      return wanted;
    } catch (IOException e) {
      if (ledger
          .newest(each -> each.id().equals(wanted.id()) && each.state() != Deployment.State.REFUSED)
          .isEmpty()) {
        commit(
            ledger.with(
                new Deployment(
                    name,
                    version,
                    Deployment.State.REFUSED,
                    traffic,
                    Optional.of(String.valueOf(e.getMessage()))),
                folder));
        forget(version);
      }
      throw e;
    }
  }

  private void requireRoomForTrial(Deployment wanted) throws IOException {
    for (Deployment live : ledger.live()) {
      if (live.id().equals(wanted.id()) == (live.state() == Deployment.State.SERVING)) {
        throw new IOException(
            live.state() == Deployment.State.SERVING
                ? live.id() + " serves already; roll it back first"
                : live.id() + " is on trial; promote it or roll it back first");
      }
    }
  }

  /** Deletes a copy that no version needs. */
  private void forget(String version) throws IOException {
    if (ledger
        .newest(each -> each.version().equals(version) && each.state() != Deployment.State.REFUSED)
        .isEmpty()) {
      store.delete(version);
    }
  }

  /** Takes a live version out, and brings back the one that it replaced. */
  void rollBack(Deployment live, String reason) throws IOException {
    Ledger without = ledger.mark(live::equals, Deployment.State.ROLLED_BACK, Optional.of(reason));
    Optional<Deployment> before =
        ledger
            .newest(live.name(), Deployment.State.STANDBY)
            .filter(each -> live.state() == Deployment.State.SERVING);
    try {
      commit(without.mark(before, Deployment.State.SERVING, Optional.empty()));
    } catch (IOException e) {
      commit(
          without.mark(
              before, Deployment.State.ROLLED_BACK, Optional.of(String.valueOf(e.getMessage()))));
    }
  }

  /**
   * Takes out the versions of a name that came from a folder. One that was rolled back stays so.
   */
  void retire(String name, Path folder) throws IOException {
    Set<Deployment.State> standing =
        EnumSet.of(Deployment.State.SERVING, Deployment.State.ON_TRIAL, Deployment.State.STANDBY);
    List<Deployment> found = ledger.from(folder);
    Ledger next =
        ledger.mark(
            each ->
                each.name().equals(name) && standing.contains(each.state()) && found.contains(each),
            Deployment.State.RETIRED,
            Optional.empty());
    Optional<Deployment> before =
        next.newest(name, Deployment.State.SERVING)
            .or(() -> next.newest(name, Deployment.State.STANDBY));
    if (!next.equals(ledger)) {
      commit(next.mark(before, Deployment.State.SERVING, Optional.empty()));
    }
  }

  /** Rolls back a trial that is past its budget, and any version whose calls pile up. */
  void enforce() throws IOException {
    for (Deployment live : ledger.live()) {
      Optional<String> breach =
          scorecard
              .filter(card -> live.state() == Deployment.State.ON_TRIAL)
              .flatMap(Scorecard::breach);
      if (requireNonNull(loaded.get(live.id())).services().stream()
          .anyMatch(service -> service.health().isSuspended())) {
        rollBack(live, "suspended: its calls ignore interrupts, and pile up");
      } else if (breach.isPresent()) {
        rollBack(live, breach.get());
      }
    }
  }

  List<Conformance> check(Optional<Candidate> candidate) throws IOException {
    if (candidate.isEmpty()) {
      return loader.check(Optional.empty());
    }
    String version = store.copy(candidate.get());
    try {
      Loaded trial = loader.load(store.folder(version), loaded.values());
      try {
        List<Conformance> results = loader.check(Optional.of(trial));
        trial.close();
        return results;
      } catch (IOException e) {
        loader.retire(trial); // It may hang, so not on this thread.
        throw e;
      }
    } finally {
      forget(version);
    }
  }

  private void commit(Ledger next) throws IOException {
    Map<String, Loaded> fresh = new LinkedHashMap<>();
    try {
      loadMissing(next, fresh);
      store.write(LEDGER, next.toProperties());
    } catch (IOException e) {
      fresh.values().forEach(loader::retire);

      throw e;
    }
    loaded.putAll(fresh);
    publish(next);
  }

  /** After a restart there are several, and one may need another that comes after it. */
  private void loadMissing(Ledger next, Map<String, Loaded> fresh) throws IOException {
    List<Deployment> missing =
        new ArrayList<>(
            next.live().stream().filter(live -> !loaded.containsKey(live.id())).toList());
    for (int failures = 0; !missing.isEmpty(); ) {
      Deployment version = missing.remove(0);
      try {
        fresh.put(
            version.id(),
            loader.load(
                store.folder(version.version()),
                Stream.concat(loaded.values().stream(), fresh.values().stream()).toList()));
        failures = 0;
      } catch (IOException e) {
        if (++failures > missing.size()) {
          throw new IOException(
              version.name()
                  + " is refused: "
                  + Problem.of(e)
                      .message()
                      .replace(store.folder(version.version()) + File.separator, ""),
              e);
        }
        missing.add(version);
      }
    }
  }

  private void publish(Ledger next) {
    List<Provided<?>> serving = new ArrayList<>();
    List<Loaded> older = new ArrayList<>();
    Optional<Trial> trial = Optional.empty();
    for (Deployment live : next.live()) {
      Loaded version = requireNonNull(loaded.get(live.id()));
      List<Provided<?>> services = version.services();
      if (live.state() == Deployment.State.SERVING) {
        // Upgrading a plugin must not put its packed model in place of the user's.
        serving.addAll(
            0,
            services.stream()
                .filter(
                    each ->
                        version.isModel(each)
                            || older.stream().noneMatch(other -> other.replaces(each)))
                .toList());
        older.add(version);
      } else {
        trial = Optional.of(new Trial(live.id(), live.traffic(), services, scorecardFor(live)));
      }
    }
    registry.route(serving, trial);
    List<Deployment> before = ledger.all();
    ledger = next;
    next.all().stream().filter(each -> !before.contains(each)).forEach(changes);
    for (String id : List.copyOf(loaded.keySet())) {
      if (next.live().stream().noneMatch(live -> live.id().equals(id))) {
        loader.retire(requireNonNull(loaded.remove(id)));
      }
    }
  }

  /** A trial that only changes its traffic keeps its figures. */
  private Scorecard scorecardFor(Deployment trial) {
    boolean goesOn =
        ledger
            .newest(
                each -> each.id().equals(trial.id()) && each.state() == Deployment.State.ON_TRIAL)
            .isPresent();
    Scorecard card =
        scorecard
            .filter(old -> goesOn && old.id().equals(trial.id()))
            .orElseGet(() -> new Scorecard(trial.id()));
    card.holdTo(trial.traffic());
    scorecard = Optional.of(card);
    return card;
  }

  void saveScorecard() throws IOException {
    if (scorecard.isPresent()) {
      store.write(SCORECARD, scorecard.get().toProperties());
    }
  }

  /** Stops serving, and leaves the stored state as it is. */
  @Override
  public void close() throws IOException {
    try (store;
        loader) {
      publish(new Ledger(List.of()));
      saveScorecard();
    }
  }
}
