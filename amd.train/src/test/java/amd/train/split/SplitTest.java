package amd.train.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Input;
import amd.api.train.Example;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import amd.train.data.Tags;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SplitTest {
  /** Two sources, of which the second is a fifth as large, and a quarter of each is malware. */
  private static Corpus corpus(int rows, IntToLongFunction fingerprint) {
    List<Member> members =
        IntStream.range(0, rows)
            .mapToObj(
                i ->
                    new Member(
                        Input.facts("row" + i, List.of()),
                        i % 4 == 0,
                        i < rows * 5 / 6 ? 0 : 1,
                        fingerprint.applyAsLong(i),
                        Tags.NONE))
            .toList();
    return new Corpus(members, List.of("a", "b"), Set.of(), false, List.of());
  }

  private static List<Long> strata(List<Member> rows) {
    return IntStream.range(0, 4)
        .mapToObj(stratum -> rows.stream().filter(row -> row.stratum() == stratum).count())
        .toList();
  }

  @Property(seed = "1", tries = 20)
  void eachClassOfEachSourceIsSplit70To15To15(@ForAll long seed) {
    Split split = Split.of(corpus(2400, i -> 0), false, seed);

    assertThat(strata(split.training())).containsExactly(1050L, 350L, 210L, 70L);
    assertThat(strata(split.validation()))
        .isEqualTo(strata(split.test()))
        .containsExactly(225L, 75L, 45L, 15L);
  }

  @Test
  void foldsTestEachRowOnceAndNeverTrainOnIt() {
    List<Split> folds = Split.folds(corpus(2400, i -> 0), 5, false, 1);

    assertThat(folds.stream().flatMap(fold -> fold.test().stream()))
        .hasSize(2400)
        .doesNotHaveDuplicates();
    for (Split fold : folds) {
      assertThat(strata(fold.test())).containsExactly(300L, 100L, 60L, 20L);
      assertThat(Stream.of(fold.training(), fold.validation(), fold.test()).flatMap(List::stream))
          .hasSize(2400)
          .doesNotHaveDuplicates();
    }
  }

  @Property(seed = "1", tries = 20)
  void equalRowsStayOnOneSideAndNoneIsLost(@ForAll long seed) {
    Corpus corpus = corpus(1200, i -> i % 101);
    Split split = Split.of(corpus, true, seed);
    List<List<Member>> parts = List.of(split.training(), split.validation(), split.test());

    assertThat(parts.stream().flatMap(part -> part.stream().map(Member::fingerprint).distinct()))
        .doesNotHaveDuplicates();
    assertThat(parts.stream().flatMap(List::stream).map(row -> row.input().name()))
        .hasSize(1200)
        .doesNotHaveDuplicates();
    assertThat(split.test().size()).isBetween(150, 210);
  }

  @Test
  void theSeedDecidesTheSplit() {
    Corpus corpus = corpus(120, i -> i);

    assertThat(Split.of(corpus, true, 1))
        .isEqualTo(Split.of(corpus, true, 1))
        .isNotEqualTo(Split.of(corpus, true, 2));
  }

  @Test
  void tooFewRowsAreRefusedWithTheirCount() {
    assertThatThrownBy(() -> Split.of(corpus(6, i -> i), true, 1))
        .hasMessageContaining("2 malware and 4 benign");
  }

  @Test
  void balancingGivesEachClassOfEachSourceTheSameWeight() {
    List<Member> rows = corpus(240, i -> i).members();
    List<Example> examples = Split.weigh(rows, true);
    double[] weights = new double[4];
    IntStream.range(0, rows.size())
        .forEach(i -> weights[rows.get(i).stratum()] += examples.get(i).weight());

    assertThat(weights).containsExactly(new double[] {60, 60, 60, 60}, within(1e-9));
  }
}
