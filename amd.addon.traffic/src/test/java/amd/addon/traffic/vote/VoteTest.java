package amd.addon.traffic.vote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.learn.Case;
import amd.learn.Lesson;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class VoteTest {
  /** Class 1 is a ring around class 0, which no line separates. */
  private static List<Case> rings(int inner, int outer, Random random) {
    return IntStream.range(0, inner + outer)
        .mapToObj(
            i -> {
              double angle = 2 * Math.PI * random.nextDouble();
              double radius = (i < inner ? 0 : 3) + random.nextDouble();
              return new Case(
                  new float[] {
                    (float) (radius * Math.cos(angle)), (float) (radius * Math.sin(angle))
                  },
                  i < inner ? 0 : 1,
                  1);
            })
        .toList();
  }

  @Property(tries = 30)
  void smoteEvensTheClassesWithPointsFromWithinTheSmallerOne(
      @ForAll @IntRange(min = 1, max = 40) int few, @ForAll long seed) {
    List<Case> rows = rings(few, 50, new Random(seed));

    List<Case> balanced = Smote.balance(rows, new Random(seed));

    assertThat(balanced).startsWith(rows.toArray(Case[]::new)).hasSize(100);
    assertThat(balanced.subList(rows.size(), 100))
        .allMatch(row -> row.target() == 0 && Math.hypot(row.values()[0], row.values()[1]) <= 1);
  }

  @Test
  void allFiveVoteAndWeighingSilencesTheOneThatCannotLearn() {
    Random random = new Random(1);
    Lesson lesson = new Lesson(rings(100, 100, random), rings(30, 30, random), 2, 1);
    float[] outside = {0, 3.5f};

    Vote equal = Election.hold(lesson, 10, step -> {});

    assertThat(equal.opinions(outside))
        .hasSize(5)
        .allSatisfy(each -> assertThat(each[0] + each[1]).isCloseTo(1, within(1e-5f)));
    assertThat(equal.predict(new float[2])[0]).isBetween(0.8f, 0.95f);
    assertThat(Election.weigh(equal, lesson.validation()).predict(new float[2])[0])
        .isGreaterThan(0.97f);
  }
}
