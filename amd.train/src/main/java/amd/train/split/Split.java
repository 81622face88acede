package amd.train.split;

import static java.util.Objects.requireNonNull;

import amd.api.train.Example;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** Rows in three parts of 70%, 15% and 15%, within each class of each source. */
public record Split(List<Member> training, List<Member> validation, List<Member> test) {
  private static final double[] SHARES = {0.70, 0.15, 0.15};

  /**
   * Deals the rows out at random.
   *
   * @param grouped whether rows with the same features stay in one part
   */
  public static Split of(Corpus corpus, boolean grouped, long seed) {
    List<List<Member>> groups =
        new ArrayList<>(
            grouped
                ? corpus.members().stream()
                    .collect(
                        Collectors.groupingBy(
                            Member::fingerprint, LinkedHashMap::new, Collectors.toList()))
                    .values()
                : corpus.members().stream().map(List::of).toList());
    Collections.shuffle(groups, new Random(seed));

    int strata = 2 * corpus.sourceNames().size();
    int[] totals = new int[strata];
    corpus.members().forEach(row -> totals[row.stratum()]++);
    int[][] dealt = new int[SHARES.length][strata];
    List<List<Member>> parts = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (List<Member> group : groups) {
      int part = emptiest(group, dealt, totals);
      group.forEach(row -> dealt[part][row.stratum()]++);
      parts.get(part).addAll(group);
    }
    for (List<Member> part : parts) {
      if (part.stream().map(Member::malware).distinct().count() < 2) {
        long malware = corpus.members().stream().filter(Member::malware).count();
        throw new IllegalArgumentException(
            "too few different rows to train, validate and test on both classes: the data has "
                + malware
                + " malware and "
                + (corpus.members().size() - malware)
                + " benign rows, with "
                + groups.size()
                + " different sets of features");
      }
    }
    return new Split(parts.get(0), parts.get(1), parts.get(2));
  }

  /** The part that is least full, for its share, halfway through taking the group. */
  private static int emptiest(List<Member> group, int[][] dealt, int[] totals) {
    int[] adding = new int[totals.length];
    group.forEach(row -> adding[row.stratum()]++);
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int part = 0; part < SHARES.length; part++) {
      double fullness = 0;
      for (int stratum = 0; stratum < totals.length; stratum++) {
        if (adding[stratum] > 0) {
          fullness +=
              adding[stratum]
                  * (dealt[part][stratum] + adding[stratum] / 2.0)
                  / (SHARES[part] * totals[stratum]);
        }
      }
      if (fullness < least) {
        least = fullness;
        best = part;
      }
    }
    return best;
  }

  /**
   * The rows of one part as examples, in the same order, with a mean weight of 1.
   *
   * @param balance whether each class of each source weighs the same in all
   */
  public static List<Example> weigh(List<Member> rows, boolean balance) {
    Map<Integer, Long> sizes =
        rows.stream().collect(Collectors.groupingBy(Member::stratum, Collectors.counting()));
    double each = (double) rows.size() / sizes.size();
    return rows.stream()
        .map(
            row ->
                new Example(
                    row.input(),
                    row.malware(),
                    balance ? each / requireNonNull(sizes.get(row.stratum())) : 1))
        .toList();
  }
}
