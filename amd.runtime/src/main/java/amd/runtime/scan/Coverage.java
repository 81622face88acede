package amd.runtime.scan;

import amd.api.sample.Channel;
import amd.api.sample.Input;
import amd.api.sample.Sample;
import amd.api.sample.Trace;
import amd.api.scan.StageResult;
import amd.api.stage.Assessment;
import amd.api.stage.Contribution;
import amd.api.stage.Detail;
import amd.api.stage.Stage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Whether the recordings that came with an input were judged. What was not is no sign of innocence.
 */
final class Coverage {
  private Coverage() {}

  static boolean isRecorded(Input input) {
    return input.kind() == Input.Kind.RECORDING || !input.recordings().isEmpty();
  }

  /** Its recordings, as a report lists them. */
  static List<String> names(Input input) {
    List<String> names = new ArrayList<>();
    for (Path recording : input.recordings()) {
      names.add(recording.toString());
    }
    return names;
  }

  /** Whether any stage scored the trace. */
  static boolean isJudged(List<Contribution> contributions) {
    for (Contribution contribution : contributions) {
      if (contribution.isOfRecording()) {
        return true;
      }
    }
    return false;
  }

  /** A caution for each kind of recording that no stage judged. */
  static List<String> cautions(
      Input input, Sample sample, List<StageResult> results, List<Contribution> contributions) {
    if (!isRecorded(input)) {
      return List.of();
    }
    if (!isJudged(contributions)) {
      return List.of(
          "no stage could judge its recording"
              + reason(results, Stage.DYNAMIC).map(reason -> ": " + reason).orElse(""));
    }
    return doubtful(input, sample, results).stream()
        .filter(Channel::isRecording)
        .filter(
            channel ->
                contributions.stream()
                    .filter(Contribution::isOfRecording)
                    .allMatch(judge -> ignores(judge.scored(), channel)))
        .map(channel -> "no stage could judge its recording of " + channel.key())
        .toList();
  }

  /** The channels that some stage may have passed over. A timeline lists them, and saves a pass. */
  private static Set<Channel> doubtful(Input input, Sample sample, List<StageResult> results) {
    Set<Channel> channels = EnumSet.noneOf(Channel.class);
    List<Detail.Timeline> timelines =
        results.stream().flatMap(result -> result.timeline().stream()).toList();
    timelines.forEach(timeline -> channels.addAll(timeline.ignored()));
    if (timelines.isEmpty() && input.recordings().size() > 1) {
      sample
          .facet(Trace.class)
          .ifPresent(
              trace ->
                  trace.forEachStep(
                      step -> step.events().forEach(event -> channels.add(event.channel()))));
    }
    return channels;
  }

  /** Why the stage in a role gave no score. */
  static Optional<String> reason(List<StageResult> results, String role) {
    return results.stream()
        .filter(result -> result.stage().role().equals(role))
        .flatMap(result -> result.reason().stream())
        .findFirst();
  }

  private static boolean ignores(Assessment.Scored judge, Channel channel) {
    return judge
            .detail(Detail.Timeline.class)
            .filter(timeline -> timeline.ignored().contains(channel))
            .isPresent()
        || judge
            .detail(Detail.Heard.class)
            .filter(heard -> !heard.channels().contains(channel))
            .isPresent();
  }
}
