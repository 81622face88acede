package amd.model.trace;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Step;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class StepEncoderTest {
  /** The tokens a and b, and the runs ab, bb, abb and bbb. */
  private static final Ngrams NGRAMS =
      new Ngrams(
          List.of(new Token(Channel.CALLS, "a"), new Token(Channel.CALLS, "b")),
          List.of(
              new Ngrams.Run(0, 1),
              new Ngrams.Run(1, 1),
              new Ngrams.Run(2, 1),
              new Ngrams.Run(3, 1)));

  private static final List<String> RUNS = List.of("a", "b", "ab", "bb", "abb", "bbb");

  @Property(seed = "1")
  void aRunsInputsAddUpToTheLogarithmOfItsCountAcrossSteps(@ForAll Random random) {
    StringBuilder text = new StringBuilder();
    double[] sums = new double[RUNS.size()];
    StepEncoder encoder = new StepEncoder(NGRAMS);
    for (int step = 0; step < 10; step++) {
      List<String> names =
          random.ints(random.nextInt(9), 0, 5).mapToObj(i -> "aabb?".substring(i, i + 1)).toList();
      names.forEach(text::append);
      Sparse input =
          encoder.encode(
              new Step(
                  OptionalLong.empty(),
                  names.stream()
                      .map(name -> Event.of(Channel.CALLS, Event.Topic.SYSTEM, name))
                      .toList()),
              (event, token) -> {});
      for (int i = 0; i < input.positions().length; i++) {
        sums[input.positions()[i]] += input.values()[i];
      }
    }

    for (int run = 0; run < sums.length; run++) {
      long count = Pattern.compile("(?=" + RUNS.get(run) + ")").matcher(text).results().count();
      assertThat(sums[run])
          .isBetween(Math.log1p(count) - Math.log(1.1) - 1e-5, Math.log1p(count) + 1e-5);
    }
  }
}
