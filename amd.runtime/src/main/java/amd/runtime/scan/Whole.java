package amd.runtime.scan;

import amd.api.sample.Problem;
import amd.api.scan.Explanation;
import amd.api.scan.Listing;
import amd.api.scan.Report;
import amd.api.scan.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes one report of an app's own, and those of the apps and the code inside it. The worst of them
 * decides.
 */
final class Whole {
  private Whole() {}

  static Report of(Report own, List<Report> parts) {
    if (parts.isEmpty()) {
      return own;
    }
    List<Problem> problems = new ArrayList<>(own.problems());
    List<String> tampering = new ArrayList<>(own.tampering());
    Report highest = own;
    for (Report part : parts) {
      part.problems().forEach(problem -> problems.add(problem.in(part.file())));
      part.tampering().forEach(sign -> tampering.add(part.file() + ": " + sign));
      highest =
          !isAllowed(part) && part.score().orElse(-1) > highest.score().orElse(-1) ? part : highest;
    }
    // An entry that allows the whole covers what is inside, unless that is denied or is not sound.
    Optional<Listing> listing =
        Stream.concat(Stream.of(own), parts.stream())
            .flatMap(each -> each.override().stream())
            .filter(entry -> entry.action() == Listing.Action.DENY)
            .findFirst()
            .or(own::override);
    // An archive of several apps has no verdict of its own.
    boolean hollow = own.fused().isEmpty() && own.problems().isEmpty();
    Verdict worst =
        Stream.concat(hollow ? Stream.empty() : Stream.of(own), parts.stream())
            .map(Report::verdict)
            .min(Comparator.naturalOrder())
            .orElseThrow();
    return new Report(
        own.file(),
        own.input(),
        own.sha256(),
        own.packageName(),
        listing.map(Listing::verdict).orElse(worst),
        highest.fused(),
        own.pipeline(),
        own.stages(),
        own.recordings(),
        own.sandboxed(),
        own.cautions(),
        tampering,
        problems.stream().distinct().toList(),
        parts,
        listing,
        explanation(own, highest),
        own.arm(),
        own.reference());
  }

  private static boolean isAllowed(Report part) {
    return part.override().filter(entry -> entry.action() == Listing.Action.ALLOW).isPresent();
  }

  /**
   * The evidence adds up to the score, so it is that of whatever gave the score. Each stage keeps
   * its own.
   */
  private static Optional<Explanation> explanation(Report own, Report highest) {
    return highest
        .explanation()
        .map(
            decisive ->
                new Explanation(
                    decisive.score(),
                    decisive.byRoles(),
                    own.explanation().map(Explanation::stages).orElse(Map.of()),
                    decisive.callers()));
  }
}
