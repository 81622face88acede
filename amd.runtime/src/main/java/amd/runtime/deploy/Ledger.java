package amd.runtime.deploy;

import static java.util.Objects.requireNonNull;

import amd.api.rollout.Budget;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Every known version and where it stands, in the order in which they last changed. It is
 * immutable.
 */
record Ledger(List<Entry> entries) {
  /**
   * A version.
   *
   * @param folder the folder that its candidate was found in, if any
   */
  record Entry(Deployment deployment, Optional<Path> folder) {}

  static Ledger of(Properties stored) {
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; stored.containsKey(i + ".name"); i++) {
      String prefix = i + ".";
      UnaryOperator<String> value =
          key -> requireNonNull(stored.getProperty(prefix + key), prefix + key);
      double[] budget =
          Stream.of(value.apply("budget").split(" ", -1))
              .mapToDouble(Double::parseDouble)
              .toArray();
      Traffic traffic =
          new Traffic(
              Traffic.Mode.valueOf(value.apply("mode")),
              Integer.parseInt(value.apply("percent")),
              new Budget((int) budget[0], budget[1], budget[2], budget[3], budget[4]));
      entries.add(
          new Entry(
              new Deployment(
                  value.apply("name"),
                  value.apply("version"),
                  Deployment.State.valueOf(value.apply("state")),
                  traffic,
                  Optional.ofNullable(stored.getProperty(prefix + "reason"))),
              Optional.ofNullable(stored.getProperty(prefix + "folder")).map(Path::of)));
    }
    return new Ledger(List.copyOf(entries));
  }

  Properties toProperties() {
    Properties stored = new Properties();
    for (int i = 0; i < entries.size(); i++) {
      String prefix = i + ".";
      Deployment each = entries.get(i).deployment();
      Budget budget = each.traffic().budget();
      stored.setProperty(prefix + "name", each.name());
      stored.setProperty(prefix + "version", each.version());
      stored.setProperty(prefix + "state", each.state().name());
      stored.setProperty(prefix + "mode", each.traffic().mode().name());
      stored.setProperty(prefix + "percent", Integer.toString(each.traffic().percent()));
      stored.setProperty(
          prefix + "budget",
          budget.minScans()
              + " "
              + budget.errors()
              + " "
              + budget.timeouts()
              + " "
              + budget.abstentions()
              + " "
              + budget.verdictShift());
      each.reason().ifPresent(reason -> stored.setProperty(prefix + "reason", reason));
      entries
          .get(i)
          .folder()
          .ifPresent(folder -> stored.setProperty(prefix + "folder", folder.toString()));
    }
    return stored;
  }

  List<Deployment> all() {
    return entries.stream().map(Entry::deployment).toList();
  }

  /** Those that need to be loaded. */
  List<Deployment> live() {
    return all().stream()
        .filter(
            each ->
                each.state() == Deployment.State.SERVING
                    || each.state() == Deployment.State.ON_TRIAL)
        .toList();
  }

  Optional<Deployment> newest(Predicate<Deployment> wanted) {
    return all().stream().filter(wanted).reduce((older, newer) -> newer);
  }

  Optional<Deployment> newest(String name, Deployment.State state) {
    return newest(each -> each.name().equals(name) && each.state() == state);
  }

  /** The versions that were found in a folder. */
  List<Deployment> from(Path folder) {
    return entries.stream()
        .filter(entry -> entry.folder().equals(Optional.of(folder)))
        .map(Entry::deployment)
        .toList();
  }

  /**
   * This ledger with a version as its newest. Of the refused versions of a name, only the last is
   * kept.
   */
  Ledger with(Deployment changed, Optional<Path> folder) {
    List<Entry> next = new ArrayList<>();
    Optional<Path> source = folder;
    for (Entry entry : entries) {
      Deployment each = entry.deployment();
      if (each.id().equals(changed.id())) {
        source = folder.or(entry::folder);
      } else if (each.state() != Deployment.State.REFUSED || !each.name().equals(changed.name())) {
        next.add(entry);
      }
    }
    next.add(new Entry(changed, source));
    return new Ledger(List.copyOf(next));
  }

  /** This ledger with one version, if there is one, in another state. */
  Ledger mark(Optional<Deployment> version, Deployment.State state, Optional<String> reason) {
    return version.map(only -> mark(only::equals, state, reason)).orElse(this);
  }

  /** This ledger with some versions in another state, each in its place. */
  Ledger mark(Predicate<Deployment> which, Deployment.State state, Optional<String> reason) {
    return new Ledger(
        entries.stream()
            .map(
                entry -> {
                  Deployment each = entry.deployment();
                  return which.test(each)
                      ? new Entry(
                          new Deployment(
                              each.name(), each.version(), state, each.traffic(), reason),
                          entry.folder())
                      : entry;
                })
            .toList());
  }
}
