package amd.server.queue;

import amd.api.rollout.Deployer;
import amd.api.sample.Problem;
import amd.api.scan.Report;
import amd.api.scan.Verdict;
import amd.report.Quarantine;
import amd.server.history.Scan;
import amd.server.history.ScanId;
import amd.server.notify.Courier;
import amd.server.review.LabelledFacts;
import amd.server.review.Labels;
import amd.server.review.Reviews;
import amd.server.store.Sql;
import amd.server.store.StorageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * All that follows from a report: quarantine, notices, the review queue and labels.
 *
 * @param quarantine present if blocked apps are to be kept
 * @param notified the verdicts that listeners are told of
 */
public record Followers(
    Optional<Quarantine> quarantine,
    List<Courier> couriers,
    Set<Verdict> notified,
    Reviews reviews,
    Labels labels,
    Deployer deployer,
    BiConsumer<Scan, Outcome> meter,
    Consumer<String> troubles) {

  /**
   * Keeps a blocked upload if that is wanted, and returns its id. A crash before the commit would
   * only repeat it.
   */
  Optional<String> isolate(Path upload, Report report) {
    try {
      return quarantine.isPresent() && Quarantine.isDue(report)
          ? Optional.of(quarantine.get().keep(upload, report))
          : Optional.empty();
    } catch (IOException e) {
      troubles.accept("cannot put " + report.file() + " in quarantine: " + Problem.of(e).message());
      return Optional.empty();
    }
  }

  /** What is committed with the report. */
  void within(Sql sql, Scan scan) {
    if (notified.contains(scan.digest().verdict())) {
      couriers.forEach(courier -> courier.post(sql, scan.id()));
    }
    reviews.consider(sql, scan);
    scan.app().ifPresent(sha256 -> LabelledFacts.offer(sql, sha256));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It reports its own failure.
  void after(Scan scan, Outcome outcome) {
    couriers.forEach(Courier::wake);
    meter.accept(scan, outcome);
    if (outcome.report().arm().isPresent() && !outcome.cached()) {
      scan.app()
          .ifPresent(sha256 -> outcome.released().thenRun(() -> compareArms(scan.id(), sha256)));
    }
  }

  private void compareArms(ScanId scan, String sha256) {
    try {
      labels.feedTrial(sha256);
      if (deployer.isDisputed(sha256)) {
        reviews.addDisputed(scan, sha256);
      }
    } catch (StorageException e) {
      troubles.accept("cannot compare the arms on scan " + scan + ": " + e.getMessage());
    }
  }
}
