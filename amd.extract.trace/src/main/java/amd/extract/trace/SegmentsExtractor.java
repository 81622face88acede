package amd.extract.trace;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Recordings;
import amd.api.sample.Sample;
import amd.api.sample.TcpSegments;
import amd.extract.trace.capture.CaptureCursor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Offers the TCP traffic of a sample that has a capture among its recordings. */
@Component
public final class SegmentsExtractor implements Extractor<TcpSegments> {
  @Override
  public Class<TcpSegments> facet() {
    return TcpSegments.class;
  }

  @Override
  public Optional<TcpSegments> extract(Sample sample, Consumer<Problem> problems) {
    List<Path> captures = new ArrayList<>();
    for (Path file : sample.facet(Recordings.class).map(Recordings::files).orElse(List.of())) {
      try (Opened opened = Opened.of(file)) {
        if (opened.format() == Opened.Format.CAPTURE) {
          captures.add(file);
        }
      } catch (IOException e) {
        problems.accept(RecordedTrace.problem(file, e));
      }
    }
    Collections.sort(captures);
    return captures.isEmpty()
        ? Optional.empty()
        : Optional.of(segments -> captures.forEach(file -> read(file, segments, problems)));
  }

  private static void read(
      Path file, Consumer<TcpSegments.Segment> segments, Consumer<Problem> problems) {
    try (Opened opened = Opened.of(file)) {
      CaptureCursor cursor = new CaptureCursor(opened.in(), opened.firstWord());
      while (cursor.advance()) {
        cursor.segment().ifPresent(segments);
      }
    } catch (IOException e) {
      problems.accept(RecordedTrace.problem(file, e));
    }
  }
}
