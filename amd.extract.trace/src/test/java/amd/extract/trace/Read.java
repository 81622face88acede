package amd.extract.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Input;
import amd.api.sample.Problem;
import amd.api.sample.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the extractor makes of some files. */
record Read(List<Step> steps, List<Problem> problems) {
  static Read of(Path... files) {
    return of(Input.app(Path.of("app.apk")).withRecordings(List.of(files)), step -> {});
  }

  static Read of(Input input, Consumer<Step> listener) {
    Read read = new Read(new ArrayList<>(), new ArrayList<>());
    new TraceExtractor()
        .extract(input, read.problems::add)
        .orElseThrow()
        .forEachStep(listener.andThen(read.steps::add));
    return read;
  }

  /** Reads text as a recording, through a file that is gone afterwards. */
  static Read text(String text) throws IOException {
    return bytes(text.getBytes(UTF_8));
  }

  static Read bytes(byte[] bytes) throws IOException {
    Path file = Files.write(Files.createTempFile("amd-test", ".tmp"), bytes);
    try {
      return of(file);
    } finally {
      Files.delete(file);
    }
  }

  Stream<Event> events() {
    return steps.stream().flatMap(step -> step.events().stream());
  }

  List<String> names(Channel channel) {
    return events().filter(event -> event.channel() == channel).map(Event::name).toList();
  }

  List<Long> times() {
    return steps.stream().map(step -> step.startMillis().orElse(-1)).toList();
  }

  String problem() {
    assertThat(problems).hasSize(1);
    return problems.get(0).message();
  }
}
