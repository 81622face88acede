package amd.stage.gru;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Input;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import amd.api.stage.Assessment;
import amd.api.stage.Detail;
import amd.api.stage.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The default model, on traces that are generated and so say nothing of its accuracy. */
class GruStageTest {
  private static final List<String> USUAL =
      List.of("epoll_pwait", "recvfrom", "sendto", "ioctl:BINDER_WRITE_READ", "futex", "write");

  private static Step step(Channel channel, List<String> names, int repeats) {
    return new Step(
        OptionalLong.empty(),
        Collections.nCopies(repeats, names).stream()
            .flatMap(List::stream)
            .map(name -> Event.of(channel, Event.Topic.SYSTEM, name))
            .toList());
  }

  private static Stage stage() throws IOException {
    return new GruLoader()
        .load(Path.of(System.getProperty("amd.root"), "models/dynamic.gru.model"));
  }

  private static Input traced(List<Step> steps) {
    return Input.facts("app", List.of()).with(Trace.class, steps::forEach);
  }

  private static Assessment assess(List<Step> steps) throws IOException {
    return stage().assess(traced(steps));
  }

  private static Detail.Timeline timeline(List<Step> steps) throws IOException {
    return ((Assessment.Scored) assess(steps)).detail(Detail.Timeline.class).orElseThrow();
  }

  @ParameterizedTest
  @EnumSource(names = {"PACKETS", "HOOKS", "TALLY", "THREADS"})
  void itAbstainsOnAKindOfRecordingThatItNeverMet(Channel channel) throws IOException {
    assertThat(assess(List.of(step(channel, USUAL, 50))))
        .isEqualTo(
            new Assessment.Abstained(
                "the model was trained on recordings of calls, and this has " + channel.key()));
  }

  @Test
  void itAbstainsOnTooFewCallsAndOnStrangeOnes() throws IOException {
    assertThat(assess(List.of(step(Channel.CALLS, USUAL, 1))).toString())
        .contains("6 events", "10 are needed");
    assertThat(
            assess(List.of(step(Channel.CALLS, List.of("read", "bpf", "mount", "reboot"), 50)))
                .toString())
        .contains("never met 150 of its 200");
  }

  @Test
  void channelsThatItCannotReadChangeNothingAndAreNamed() throws IOException {
    Step calls = step(Channel.CALLS, USUAL, 50);
    Step mixed =
        new Step(
            OptionalLong.empty(),
            Stream.concat(
                    calls.events().stream(), step(Channel.THREADS, USUAL, 9).events().stream())
                .toList());

    assertThat(((Assessment.Scored) assess(List.of(mixed))).score())
        .isEqualTo(((Assessment.Scored) assess(List.of(calls))).score());
    assertThat(timeline(List.of(mixed)).ignored()).containsExactly(Channel.THREADS);
  }

  @Test
  void aLongTimelineIsBoundedAndKeepsAllTheAttention() throws IOException {
    List<Detail.Timeline.Span> spans =
        timeline(Collections.nCopies(4321, step(Channel.CALLS, USUAL, 4))).spans();

    assertThat(spans)
        .hasSize(541)
        .isSortedAccordingTo(Comparator.comparingLong(span -> span.worst().step()));
    assertThat(spans.stream().mapToDouble(Detail.Timeline.Span::attention).sum())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void theHiddenStatesOfALongTraceAreMeansOfThoseOfItsSteps() throws IOException {
    List<Step> steps =
        IntStream.range(0, 201)
            .mapToObj(i -> step(Channel.CALLS, USUAL.subList(i % 5, 6), 4))
            .toList();
    Detail.States each = states(steps.subList(0, 8));
    Detail.States merged = states(steps);

    assertThat(each.stepsPerColumn()).isOne();
    assertThat(merged.stepsPerColumn()).isEqualTo(4);
    assertThat(merged.columns()).hasSize(51);
    assertThat(each.columns().get(0)).isNotEqualTo(each.columns().get(1));
    for (int unit = 0; unit < merged.columns().get(1).length; unit++) {
      float sum = 0;
      for (float[] step : each.columns().subList(4, 8)) {
        sum += step[unit];
      }
      assertThat(merged.columns().get(1)[unit]).isCloseTo(sum / 4, within(1e-6f));
    }
  }

  private static Detail.States states(List<Step> steps) throws IOException {
    return (Detail.States) stage().explain(traced(steps)).get(0);
  }

  @Test
  void aStepWithCallsThatBenignAppsNeverMakeIsAnomalous() throws IOException {
    List<String> strange = IntStream.range(0, 30).mapToObj(i -> "syscall_" + i).toList();
    List<Detail.Timeline.Span> spans =
        timeline(List.of(step(Channel.CALLS, USUAL, 50), step(Channel.CALLS, strange, 1))).spans();

    assertThat(spans.get(0).worst().anomaly()).isLessThan(0.5);
    assertThat(spans.get(1).worst().anomaly()).isGreaterThan(0.99);
  }
}
