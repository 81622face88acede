package amd.runtime.policy;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Checksum;
import amd.api.sample.Input;
import amd.api.sample.Inspection;
import amd.api.sample.Nested;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.api.sample.Signers;
import amd.api.sample.Splits;
import amd.api.scan.Listing;
import amd.api.scan.Verdict;
import amd.api.stage.Fused;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Thresholds and lists. A problem never hides a detection, and never ends in allow.
 *
 * @param thresholds the lowest score for block, review and monitor
 * @param entries by the hash that they match
 */
public record Policy(
    Map<Verdict, Double> thresholds, Map<Match, Listing> entries, boolean listsSigners) {
  /** The one that applies unless an operator gives another. */
  public static final Policy DEFAULT =
      new Policy(
          Map.of(
              Verdict.BLOCK,
              Verdict.BLOCK_SCORE,
              Verdict.REVIEW,
              Verdict.REVIEW_SCORE,
              Verdict.MONITOR,
              Verdict.MONITOR_SCORE),
          Map.of(),
          false);

  /** What an entry is looked up by. */
  record Match(Listing.Action action, Listing.Key key, String value) {}

  /**
   * The entry that decides, if any, given whether all else went well. An APK's signature is
   * verified only if a list has signers.
   */
  public Optional<Listing> listing(Inspection sample, Input input, boolean sound) {
    if (entries.isEmpty()) {
      return Optional.empty();
    }
    List<String> hashes = sample.facet(Checksum.class).map(Checksum::sha256).stream().toList();
    List<Splits.Split> splits = sample.facet(Splits.class).map(Splits::files).orElse(List.of());
    List<Signers> signers =
        listsSigners && splits.isEmpty()
            ? sample.facet(Signers.class).stream().toList()
            : List.of();
    Optional<Listing> denied =
        find(Listing.Action.DENY, hashes, signers)
            .or(
                () ->
                    splits.stream()
                        .flatMap(split -> find(Listing.Action.DENY, split).stream())
                        .findFirst());
    // A hash or a signer in facts is only a claim, and tampering may hide what Android runs.
    boolean allowable =
        sound
            && input.kind() == Input.Kind.APP
            && sample.file().isPresent()
            && sample
                .facet(Packaging.class)
                .filter(packaging -> packaging.tampering().isEmpty())
                .isPresent()
            && sample.problems().isEmpty();
    if (denied.isPresent() || !allowable) {
      return denied;
    }
    // A file's hash covers all of it. A signature does not, and nor do the hashes of its splits.
    boolean covered =
        sample.facet(Nested.class).orElse(Nested.NONE).parts().stream()
            .allMatch(Nested.Part::sealed);
    return covered
        ? find(Listing.Action.ALLOW, hashes, signers).or(() -> allowedInEvery(splits))
        : find(Listing.Action.ALLOW, hashes, List.of());
  }

  private Optional<Listing> allowedInEvery(List<Splits.Split> splits) {
    List<Listing> found =
        splits.stream().flatMap(split -> find(Listing.Action.ALLOW, split).stream()).toList();
    return found.size() == splits.size() ? found.stream().findFirst() : Optional.empty();
  }

  private Optional<Listing> find(Listing.Action action, Splits.Split split) {
    return find(action, List.of(split.sha256()), List.of(split.signers()));
  }

  private Optional<Listing> find(
      Listing.Action action, List<String> hashes, List<Signers> signers) {
    return Stream.concat(
            hashes.stream()
                .map(hash -> new Match(action, Listing.Key.SHA256, hash.toLowerCase(Locale.ROOT))),
            signers.stream()
                .filter(each -> each.verified() || action == Listing.Action.DENY)
                .flatMap(each -> each.certificates().stream())
                .map(hash -> new Match(action, Listing.Key.SIGNER, hash.toLowerCase(Locale.ROOT))))
        .flatMap(match -> Optional.ofNullable(entries.get(match)).stream())
        .findFirst();
  }

  /** The verdict on an app that no list names. */
  public Verdict verdict(Optional<Fused> fused, List<Problem> problems, boolean suspect) {
    if (fused.isEmpty()) {
      return Verdict.UNKNOWN;
    }
    double score = fused.get().score();
    if (score >= threshold(Verdict.BLOCK)) {
      return Verdict.BLOCK;
    }
    if (score >= threshold(Verdict.REVIEW)) {
      return Verdict.REVIEW;
    }
    if (!problems.isEmpty()) {
      return Verdict.UNKNOWN;
    }
    return score >= threshold(Verdict.MONITOR) || suspect ? Verdict.MONITOR : Verdict.ALLOW;
  }

  /**
   * The screen was tuned to lose no app that scores 0.5, and knows nothing of a lower threshold.
   */
  public boolean allowsEarlyExit() {
    return Math.min(threshold(Verdict.REVIEW), threshold(Verdict.MONITOR)) >= Verdict.MONITOR_SCORE;
  }

  double threshold(Verdict verdict) {
    return requireNonNull(thresholds.get(verdict));
  }
}
