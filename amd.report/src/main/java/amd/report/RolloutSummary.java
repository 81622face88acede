package amd.report;

import amd.api.rollout.Comparison;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import java.util.List;
import java.util.Locale;

/** Deployments and a trial's arms, for people. */
public final class RolloutSummary {
  private RolloutSummary() {}

  /** Every version, the newest last. */
  public static String table(List<Deployment> deployments) {
    Grid grid = new Grid("DEPLOYMENT", "STATE", "REASON");
    deployments.forEach(each -> grid.add(each.id(), state(each), each.reason().orElse("")));
    return grid.toString();
  }

  /** Where a version stands, as in "on trial, deciding 10% of apps". */
  public static String state(Deployment deployment) {
    String state = Json.word(deployment.state()).replace('_', ' ');
    if (deployment.state() != Deployment.State.ON_TRIAL) {
      return state;
    }
    return state
        + (deployment.traffic().mode() == Traffic.Mode.SHADOW
            ? ", in shadow"
            : ", deciding " + deployment.traffic().percent() + "% of apps");
  }

  /** Both arms, and how often they agree. */
  public static String table(Comparison comparison) {
    Grid grid =
        new Grid(
            "ARM", "SCANS", "DECIDED", "ERRORS", "TIME-OUTS", "MEDIAN", "RECALL", "FALSE ALARMS");
    add(grid, Comparison.STABLE, comparison.stable());
    add(grid, comparison.candidateId(), comparison.candidate());
    return grid + System.lineSeparator() + "Same verdict: " + rate(comparison.agreement());
  }

  private static void add(Grid grid, String name, Comparison.Arm arm) {
    grid.add(
        name,
        Long.toString(arm.scans()),
        Long.toString(arm.decided()),
        Long.toString(arm.errors()),
        Long.toString(arm.timeouts()),
        String.format(Locale.ROOT, "%.1f ms", arm.medianMicros() / 1e3),
        rate(arm.recall()),
        rate(arm.falseAlarms()));
  }

  private static String rate(Comparison.Rate rate) {
    return rate.cases() == 0 ? "-" : Remarks.percent(rate.share()) + " of " + rate.cases();
  }
}
