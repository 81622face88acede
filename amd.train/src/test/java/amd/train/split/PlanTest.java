package amd.train.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import amd.api.internal.lab.Protocol;
import amd.api.sample.Input;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import amd.train.data.Tags;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
  /** Every other row is malware, and the first 120 are of the first source. */
  private static Corpus corpus(IntFunction<Tags> tags) {
    return new Corpus(
        IntStream.range(0, 200)
            .mapToObj(
                i ->
                    new Member(
                        Input.facts("row" + i, List.of()),
                        i % 2 == 0,
                        i < 120 ? 0 : 1,
                        i,
                        tags.apply(i)))
            .toList(),
        List.of("a", "b"),
        Set.of(),
        false,
        List.of());
  }

  private static Stream<Member> learnt(Plan.Titled run) {
    return Stream.concat(run.split().training().stream(), run.split().validation().stream());
  }

  @Test
  void eachSourceIsTestedWholeByModelsThatNeverSawIt() {
    List<Plan.Titled> runs =
        Plan.of(new Protocol.BySource(), corpus(i -> Tags.NONE), false).splits();

    assertThat(runs).extracting(Plan.Titled::title).containsExactly("without a", "without b");
    assertThat(runs.get(1).split().test()).hasSize(80).allMatch(row -> row.source() == 1);
    assertThat(learnt(runs.get(1))).hasSize(120).allMatch(row -> row.source() == 0);
  }

  @Test
  void theLargestFamiliesAreLeftOutWhateverTheirLetterCase() {
    Corpus corpus =
        corpus(i -> new Tags("", i < 40 ? "small" : i < 100 ? "Middle" : i < 150 ? "Big" : "BIG"));

    List<Plan.Titled> runs = Plan.of(new Protocol.ByFamily(2), corpus, false).splits();

    assertThat(runs)
        .extracting(Plan.Titled::title)
        .containsExactly("without big", "without middle");
    assertThat(runs.get(0).split().test()).hasSize(50 + 15).filteredOn(Member::malware).hasSize(50);
    assertThat(learnt(runs.get(0)))
        .hasSize(135)
        .noneMatch(row -> row.malware() && row.fingerprint() >= 100);
  }

  @Test
  void timeTrainsOnThePastAndSaysWhatHasNoDate() {
    Plan plan =
        Plan.of(
            new Protocol.ByTime(),
            corpus(
                i -> new Tags(i < 100 ? LocalDate.of(2020, 4, 9).minusDays(i).toString() : "", "")),
            false);

    Split split = plan.splits().get(0).split();
    assertThat(split.test()).hasSize(15).allMatch(row -> row.fingerprint() < 15);
    assertThat(split.training()).hasSize(70).allMatch(row -> row.fingerprint() >= 30);
    assertThat(plan.method()).contains("before 2020-03-11", "100 rows have no date");
  }

  @Test
  void aProtocolThatTheDataCannotServeSaysWhatItNeeds() {
    Corpus plain = corpus(i -> Tags.NONE);

    assertThatThrownBy(() -> Plan.of(new Protocol.ByTime(), plain, false))
        .hasMessageContaining("column named date");
    assertThatThrownBy(() -> Plan.of(new Protocol.ByFamily(5), plain, false))
        .hasMessageContaining("column named family");
    assertThatThrownBy(
            () ->
                Plan.of(
                    new Protocol.ByTime(),
                    corpus(i -> new Tags(2000 + i % 2 * 10 + i % 5 + "", "")),
                    false))
        .hasMessageContaining("each period needs");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-21",
        "2024/3/21",
        "20240321",
        "21.03.2024",
        "21/03/2024",
        "3/21/24",
        "21 March 2024",
        "mar 21, 2024",
        "21-Mar-24",
        "2024-03-21T10:15:00Z",
        "3/21/2024 9:05 PM"
      })
  void aDateMayBeSpeltInManyWays(String text) {
    assertThat(Dates.parse(Set.of(text))).containsEntry(text, LocalDate.of(2024, 3, 21));
  }

  @Test
  void theOtherDatesOfASourceSayWhetherTheDayComesFirst() {
    assertThat(Dates.parse(Set.of("1/2/2024", "13/2/2024")))
        .containsEntry("1/2/2024", LocalDate.of(2024, 2, 1));
    assertThat(Dates.parse(Set.of("1/2/2024", "2/13/2024")))
        .containsEntry("1/2/2024", LocalDate.of(2024, 1, 2));
    assertThatThrownBy(() -> Dates.parse(Set.of("1/2/2024")))
        .hasMessageContaining("day or the month");
    assertThatThrownBy(() -> Dates.parse(Set.of("2024-02-30")))
        .hasMessageContaining("\"2024-02-30\" is not a date");
  }
}
