package amd.train.split;

import static java.util.Objects.requireNonNull;

import amd.api.train.Example;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rows in three parts, each with its share of each class of each source. */
public record Split(List<Member> training, List<Member> validation, List<Member> test) {
  private static final double[] SHARES = {0.70, 0.15, 0.15};

  /** How the rows that are not tested are shared between training and validation. */
  private static final double[] FOLD_SHARES = {0.85, 0.15};

  /**
   * Deals the rows out at random, 70/15/15.
   *
   * @param grouped whether rows with the same features stay in one part
   */
  public static Split of(Corpus corpus, boolean grouped, long seed) {
    List<List<Member>> parts = deal(corpus, corpus.members(), SHARES, grouped, seed);
    return new Split(parts.get(0), parts.get(1), parts.get(2));
  }

  /** Splits whose test rows make up the corpus, each row once. */
  public static List<Split> folds(Corpus corpus, int count, boolean grouped, long seed) {
    double[] shares = new double[Math.min(count, corpus.members().size() + 1)];
    Arrays.fill(shares, 1.0 / count);
    List<List<Member>> folds = deal(corpus, corpus.members(), shares, grouped, seed);
    List<Split> splits = new ArrayList<>();
    for (int fold = 0; fold < count; fold++) {
      List<List<Member>> others = new ArrayList<>(folds);
      List<Member> test = others.remove(fold);
      splits.add(
          around(
              corpus, test, others.stream().flatMap(List::stream).toList(), grouped, seed + fold));
    }
    return splits;
  }

  /** A split with the given test rows, in which the rest are dealt out 85/15. */
  static Split around(
      Corpus corpus, List<Member> test, List<Member> rest, boolean grouped, long seed) {
    List<List<Member>> parts = deal(corpus, rest, FOLD_SHARES, grouped, seed);
    return new Split(parts.get(0), parts.get(1), test);
  }

  /** This split with a share of the training rows of each class of each source. */
  public Split withTrainingShare(double share, long seed) {
    List<Member> shuffled = new ArrayList<>(training);
    Collections.shuffle(shuffled, new Random(seed));
    List<Member> kept =
        shuffled.stream()
            .collect(Collectors.groupingBy(Member::stratum, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .flatMap(stratum -> stratum.stream().limit(Math.round(share * stratum.size())))
            .toList();
    return new Split(kept, validation, test);
  }

  /** How many training rows the smaller class has. */
  public long fewestOfAClass() {
    long malware = training.stream().filter(Member::malware).count();
    return Math.min(malware, training.size() - malware);
  }

  static boolean hasBothClasses(List<Member> rows) {
    return rows.stream().map(Member::malware).distinct().count() == 2;
  }

  private static List<List<Member>> deal(
      Corpus corpus, List<Member> rows, double[] shares, boolean grouped, long seed) {
    List<List<Member>> groups =
        new ArrayList<>(
            grouped
                ? rows.stream()
                    .collect(
                        Collectors.groupingBy(
                            Member::fingerprint, LinkedHashMap::new, Collectors.toList()))
                    .values()
                : rows.stream().map(List::of).toList());
    Collections.shuffle(groups, new Random(seed));

    int strata = 2 * corpus.sourceNames().size();
    int[] totals = new int[strata];
    rows.forEach(row -> totals[row.stratum()]++);
    int[][] dealt = new int[shares.length][strata];
    List<List<Member>> parts =
        Stream.<List<Member>>generate(ArrayList::new).limit(shares.length).toList();
    for (List<Member> group : groups) {
      int part = emptiest(group, shares, dealt, totals);
      group.forEach(row -> dealt[part][row.stratum()]++);
      parts.get(part).addAll(group);
    }
    for (List<Member> part : parts) {
      if (corpus.hasOnlyFamilies() ? part.isEmpty() : !hasBothClasses(part)) {
        long malware = rows.stream().filter(Member::malware).count();
        throw new IllegalArgumentException(
            "too few different rows to train, validate and test on both classes: the data has "
                + malware
                + " malware and "
                + (rows.size() - malware)
                + " benign rows, with "
                + groups.size()
                + " different sets of features");
      }
    }
    return parts;
  }

  /** The part that is least full, for its share, halfway through taking the group. */
  private static int emptiest(List<Member> group, double[] shares, int[][] dealt, int[] totals) {
    int[] adding = new int[totals.length];
    group.forEach(row -> adding[row.stratum()]++);
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int part = 0; part < shares.length; part++) {
      double fullness = 0;
      for (int stratum = 0; stratum < totals.length; stratum++) {
        if (adding[stratum] > 0) {
          fullness +=
              adding[stratum]
                  * (dealt[part][stratum] + adding[stratum] / 2.0)
                  / (shares[part] * totals[stratum]);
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
                    balance ? each / requireNonNull(sizes.get(row.stratum())) : 1,
                    row.family()))
        .toList();
  }
}
