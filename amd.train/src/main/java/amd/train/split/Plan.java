package amd.train.split;

import static java.util.Objects.requireNonNull;

import amd.api.internal.lab.Protocol;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The splits that a protocol calls for.
 *
 * @param method in a sentence for the reader of the results
 */
public record Plan(String method, List<Titled> splits) {
  /**
   * One split.
   *
   * @param title a few words that tell it from the others
   * @param seed for the trainers
   */
  public record Titled(String title, Split split, long seed) {}

  /** The 70/15/15 split of some seeds. */
  public static Plan bySeed(Corpus corpus, boolean grouped, long... seeds) {
    return new Plan(
        "Split at random, 70/15/15, with "
            + (seeds.length == 1 ? "seed " + seeds[0] : "seeds 1 to " + seeds.length)
            + equalRows(grouped),
        Arrays.stream(seeds)
            .mapToObj(seed -> new Titled("seed " + seed, Split.of(corpus, grouped, seed), seed))
            .toList());
  }

  /** Takes any protocol that trains. */
  public static Plan of(Protocol protocol, Corpus corpus, boolean grouped) {
    if (protocol instanceof Protocol.Seeds seeds) {
      return bySeed(corpus, grouped, LongStream.rangeClosed(1, seeds.count()).toArray());
    }
    if (protocol instanceof Protocol.Folds folds) {
      List<Split> splits = Split.folds(corpus, folds.count(), grouped, 1);
      return new Plan(
          "Cross-validated in " + folds.count() + " folds" + equalRows(grouped),
          IntStream.rangeClosed(1, folds.count())
              .mapToObj(fold -> new Titled("fold " + fold, splits.get(fold - 1), fold))
              .toList());
    }
    if (protocol instanceof Protocol.ByFamily families) {
      return byFamily(corpus, families.count());
    }
    return protocol instanceof Protocol.ByTime ? TimeSplit.of(corpus) : bySource(corpus);
  }

  private static String equalRows(boolean grouped) {
    return grouped ? "; equal rows stay on one side." : "; equal rows may fall on both sides.";
  }

  private static Plan bySource(Corpus corpus) {
    if (corpus.sourceNames().size() < 2) {
      throw new IllegalArgumentException("--split source needs two --data paths or more");
    }
    return new Plan(
        "Tested on each whole source, by models that were trained on the others.",
        IntStream.range(0, corpus.sourceNames().size())
            .mapToObj(
                source ->
                    holdOut(
                        "without " + corpus.sourceNames().get(source),
                        corpus,
                        row -> row.source() == source))
            .toList());
  }

  private static Plan byFamily(Corpus corpus, int count) {
    Map<String, Long> sizes =
        corpus.members().stream()
            .map(Plan::family)
            .filter(name -> !name.isEmpty())
            .collect(
                Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
    if (sizes.size() < 2) {
      throw new IllegalArgumentException(
          "--split family needs a column named family, with two families of malware or more");
    }
    Set<Member> benign = Collections.newSetFromMap(new IdentityHashMap<>());
    Split.of(corpus, true, 1).test().stream().filter(row -> !row.malware()).forEach(benign::add);
    List<Titled> splits =
        sizes.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .limit(count)
            .map(Map.Entry::getKey)
            .map(
                name ->
                    holdOut(
                        "without " + name,
                        corpus,
                        row -> benign.contains(row) || family(row).equals(name)))
            .toList();
    return new Plan(
        "Tested on each of the "
            + splits.size()
            + " largest families, with 15% of the benign rows, by models that were trained on the rest.",
        splits);
  }

  private static String family(Member row) {
    return row.family().orElse("").toLowerCase(Locale.ROOT);
  }

  private static Titled holdOut(String title, Corpus corpus, Predicate<Member> tested) {
    Map<Boolean, List<Member>> rows =
        corpus.members().stream().collect(Collectors.partitioningBy(tested));
    try {
      return new Titled(
          title,
          Split.around(
              corpus, requireNonNull(rows.get(true)), requireNonNull(rows.get(false)), true, 1),
          1);
    } catch (IllegalArgumentException tooFew) {
      throw new IllegalArgumentException(title + ", " + tooFew.getMessage(), tooFew);
    }
  }
}
