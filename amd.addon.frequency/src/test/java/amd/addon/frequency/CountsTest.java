package amd.addon.frequency;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Step;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CountsTest {
  private static Counts of(Event... events) {
    return Counts.of(List.of(new Step(OptionalLong.empty(), List.of(events)))::forEach);
  }

  private static Event call(Channel channel, String name, int times) {
    return new Event(channel, Event.Topic.SYSTEM, name, times);
  }

  @Test
  void aLogAndItsSummaryHaveTheSameCallsAndOnlyTheLogHasBinder() {
    Counts log =
        of(
            call(Channel.CALLS, "ioctl:BINDER_WRITE_READ", 1),
            call(Channel.THREADS, "ioctl!EBADF", 2),
            call(Channel.CALLS, "read", 1));
    Counts summary = of(Event.RUN, call(Channel.TALLY, "ioctl", 3), call(Channel.TALLY, "read", 1));

    assertThat(summary.in(Set.of(Tally.CALLS)))
        .contains(Map.of("ioctl", 3.0, "read", 1.0))
        .isEqualTo(log.in(Set.of(Tally.CALLS)));
    assertThat(log.in(Set.of(Tally.DETAILS)).orElseThrow())
        .containsEntry("ioctl:BINDER_WRITE_READ", 1.0);
    assertThat(summary.in(Set.of(Tally.CALLS, Tally.DETAILS))).isEmpty();
  }

  @Property
  void noInputFallsWhenACountRises(@ForAll long seed, @ForAll @IntRange(max = 2000) int count) {
    Steps steps =
        Steps.fit(
            new Random(seed).ints(200, 0, 1000).mapToObj(value -> new float[] {value, 0}).toList(),
            4);

    float[] lower = steps.apply(new float[] {count, 0});
    float[] higher = steps.apply(new float[] {count + 1, 5});

    assertThat(lower).hasSize(4);
    for (int i = 0; i < lower.length; i++) {
      assertThat(higher[i]).isBetween(lower[i], 1f);
    }
  }
}
