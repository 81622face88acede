package amd.server.history;

import amd.api.scan.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Which scans to list. All that is given must hold.
 *
 * @param text part of the file's or the package's name, in any case of ASCII letters
 * @param until the first time of arrival that is left out
 */
public record Filter(
    Optional<Verdict> verdict,
    Optional<String> sha256,
    Optional<String> packageName,
    Optional<String> text,
    Optional<Instant> since,
    Optional<Instant> until) {

  long lowestSeq() {
    return since.map(time -> ScanId.at(time).seq()).orElse(0L);
  }

  long seqAbove() {
    return until.map(time -> ScanId.at(time).seq()).orElse(Long.MAX_VALUE);
  }

  /** The one that an index finds first, and then those that are checked row by row. */
  List<Condition> conditions() {
    List<Condition> conditions = new ArrayList<>();
    sha256.ifPresent(hash -> conditions.add(new Condition("sha256 = ?", hash)));
    packageName.ifPresent(name -> conditions.add(new Condition("package = ?", name)));
    verdict.ifPresent(wanted -> conditions.add(new Condition("verdict = ?", wanted)));
    if (conditions.isEmpty()) {
      conditions.add(new Condition("?", true));
    }
    text.ifPresent(
        part ->
            conditions.add(
                new Condition(
                    "concat(file, char(10), package) LIKE ? ESCAPE '\\'",
                    "%" + part.replaceAll("[\\\\%_]", "\\\\$0") + "%")));
    return conditions;
  }

  record Condition(String sql, Object value) {}
}
