package amd.runtime.scan;

import amd.api.sample.Channel;
import amd.api.sample.Input;
import amd.api.scan.StageResult;
import amd.api.stage.Stage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether the recordings that came with an input were judged. What was not is no sign of innocence.
 */
final class Coverage {
  private Coverage() {}

  static boolean isRecorded(Input input) {
    return input.kind() == Input.Kind.RECORDING || !input.recordings().isEmpty();
  }

  /** Whether any stage scored the trace. */
  static boolean isJudged(List<StageResult> results) {
    return results.stream().anyMatch(Coverage::judged);
  }

  /** A caution for each kind of recording that no stage judged. */
  static List<String> cautions(Input input, List<StageResult> results) {
    if (!isRecorded(input)) {
      return List.of();
    }
    if (!isJudged(results)) {
      return List.of(
          "no stage could judge its recording"
              + reason(results, Stage.DYNAMIC).map(reason -> ": " + reason).orElse(""));
    }
    return Stream.of(Channel.values())
        .filter(Channel::isRecording)
        .filter(
            channel ->
                results.stream()
                    .filter(Coverage::judged)
                    .allMatch(result -> ignores(result, channel)))
        .map(channel -> "no stage could judge its recording of " + channel.key())
        .toList();
  }

  /** Why the stage in a role gave no score. */
  static Optional<String> reason(List<StageResult> results, String role) {
    return results.stream()
        .filter(result -> result.stage().role().equals(role))
        .flatMap(result -> result.reason().stream())
        .findFirst();
  }

  private static boolean judged(StageResult result) {
    return result.score().isPresent()
        && (result.stage().role().equals(Stage.DYNAMIC) || result.timeline().isPresent());
  }

  private static boolean ignores(StageResult result, Channel channel) {
    return result.timeline().filter(timeline -> timeline.ignored().contains(channel)).isPresent();
  }
}
