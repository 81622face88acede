package amd.runtime.compare;

import amd.api.rollout.Budget;
import amd.api.rollout.Comparison;
import amd.api.rollout.Traffic;
import amd.api.sample.Problem;
import amd.api.scan.Verdict;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The record of one trial. It is thread-safe. */
public final class Scorecard {
  private static final String CANDIDATE = "candidate";
  private static final String COUNT = "count.";
  private static final String APP = "app.";

  private final String id;
  private final Counts counts = new Counts();
  private final Outcomes outcomes = new Outcomes();
  private Traffic traffic = Traffic.shadow();
  private volatile Optional<String> breach = Optional.empty();

  public Scorecard(String id) {
    this.id = id;
  }

  /** Reads what {@link #toProperties} wrote. */
  public static Scorecard of(Properties stored) {
    Scorecard card = new Scorecard(stored.getProperty(CANDIDATE));
    for (String key : stored.stringPropertyNames()) {
      if (key.startsWith(COUNT)) {
        card.counts.values.put(
            key.substring(COUNT.length()), Long.parseLong(stored.getProperty(key)));
      } else if (key.startsWith(APP)) {
        card.outcomes.apps.put(key.substring(APP.length()), stored.getProperty(key));
      }
    }
    return card;
  }

  /** All that it has counted. */
  public synchronized Properties toProperties() {
    Properties stored = new Properties();
    stored.setProperty(CANDIDATE, id);
    counts.values.forEach((name, count) -> stored.setProperty(COUNT + name, count.toString()));
    outcomes.apps.forEach((sha256, marks) -> stored.setProperty(APP + sha256, marks));
    return stored;
  }

  /** The version on trial. */
  public String id() {
    return id;
  }

  /** Says what the candidate is held against from now on. */
  public synchronized void holdTo(Traffic now) {
    traffic = now;
  }

  /** How the candidate has passed its budget, if it has. It gets no more scans then. */
  public Optional<String> breach() {
    return breach;
  }

  /** Counts a scan whose report went to the caller. */
  public synchronized void addDecided(Observation scan) {
    counts.add(arm(scan.candidate()) + ".decided", true);
    add(scan);
  }

  /** Counts the other arm's scan of the same input. */
  public synchronized void addSecond(Observation first, Observation second) {
    Observation stable = first.candidate() ? second : first;
    Observation candidate = first.candidate() ? first : second;
    counts.add("pairs", true);
    counts.add(change(stable.report().verdict(), candidate.report().verdict()), true);
    counts.add(
        "abstentions",
        candidate.abstentionsAmong(stable.report()) > stable.abstentionsAmong(stable.report()));
    add(second);
  }

  /** Counts a second scan that did not happen. */
  public synchronized void addDropped() {
    counts.add("dropped", true);
  }

  /** Notes the truth about an app that was scanned. */
  public synchronized void label(String sha256, boolean malware) {
    outcomes.label(sha256.toLowerCase(Locale.ROOT), malware);
  }

  /** Forgets the truth about an app. */
  public synchronized void unlabel(String sha256) {
    outcomes.unlabel(sha256.toLowerCase(Locale.ROOT));
  }

  /** Whether one arm detected an app and the other did not. */
  public synchronized boolean isDisputed(String sha256) {
    return outcomes.isDisputed(sha256.toLowerCase(Locale.ROOT));
  }

  private void add(Observation scan) {
    String arm = arm(scan.candidate());
    counts.add(arm + ".scans", true);
    counts.add(arm + "." + scan.report().verdict(), true);
    counts.add(arm + ".errors", scan.has(Problem.STAGE_FAILED));
    counts.add(arm + ".timeouts", scan.has(Problem.TIMEOUT));
    counts.addTime(arm + ".micros", scan.micros());
    outcomes.add(scan);
    breach = breach.or(this::findBreach);
  }

  private Optional<String> findBreach() {
    Budget budget = traffic.budget();
    // With fewer scans than the budget asks for, a share is taken of that many.
    double scans = Math.max(budget.minScans(), counts.get("candidate.scans"));
    double pairs = Math.max(budget.minScans(), counts.get("pairs"));
    double stableScans = Math.max(1, counts.get("stable.scans"));
    Optional<String> failing =
        over(
                "errors",
                counts.get("candidate.errors") / scans - counts.get("stable.errors") / stableScans,
                budget.errors())
            .or(
                () ->
                    over(
                        "time-outs",
                        counts.get("candidate.timeouts") / scans
                            - counts.get("stable.timeouts") / stableScans,
                        budget.timeouts()));
    if (failing.isPresent() || traffic.mode() == Traffic.Mode.SHADOW) {
      return failing;
    }
    return over("abstentions", counts.get("abstentions") / pairs, budget.abstentions())
        .or(
            () ->
                over(
                    "verdicts shifted",
                    Stream.of(Verdict.values()).mapToLong(this::shift).max().orElseThrow() / pairs,
                    budget.verdictShift()));
  }

  /** By how many scans the arms differ in giving a verdict to the same apps. */
  private long shift(Verdict verdict) {
    return Math.abs(
        Stream.of(Verdict.values())
            .mapToLong(
                other -> counts.get(change(other, verdict)) - counts.get(change(verdict, other)))
            .sum());
  }

  private Optional<String> over(String what, double share, double allowed) {
    return share > allowed
        ? Optional.of(
            String.format(
                Locale.ROOT,
                "past its budget of %.1f%% for %s, after %d scans",
                100 * allowed,
                what,
                counts.get("candidate.scans")))
        : Optional.empty();
  }

  /** The figures so far. */
  public synchronized Comparison comparison() {
    Map<Comparison.Change, Long> changes = new HashMap<>();
    for (Verdict stable : Verdict.values()) {
      for (Verdict candidate : Verdict.values()) {
        changes.put(
            new Comparison.Change(stable, candidate), counts.get(change(stable, candidate)));
      }
    }
    changes.values().removeIf(count -> count == 0);
    return new Comparison(id, figures(false), figures(true), changes, counts.get("dropped"));
  }

  private Comparison.Arm figures(boolean candidate) {
    String arm = arm(candidate);
    return new Comparison.Arm(
        counts.get(arm + ".scans"),
        counts.get(arm + ".decided"),
        Stream.of(Verdict.values())
            .collect(
                Collectors.toMap(Function.identity(), verdict -> counts.get(arm + "." + verdict))),
        counts.get(arm + ".errors"),
        counts.get(arm + ".timeouts"),
        counts.quantile(arm + ".micros", 0.5),
        counts.quantile(arm + ".micros", 0.99),
        outcomes.detected(candidate, true),
        outcomes.detected(candidate, false));
  }

  private static String arm(boolean candidate) {
    return candidate ? CANDIDATE : Comparison.STABLE;
  }

  private static String change(Verdict stable, Verdict candidate) {
    return stable + ">" + candidate;
  }
}
