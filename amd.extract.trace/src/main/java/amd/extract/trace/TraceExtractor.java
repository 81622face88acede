package amd.extract.trace;

import amd.api.sample.Extractor;
import amd.api.sample.Feed;
import amd.api.sample.Problem;
import amd.api.sample.Recordings;
import amd.api.sample.Sample;
import amd.api.sample.Trace;
import amd.extract.trace.strace.LinuxCalls;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Makes the trace of a sample's recordings, or of its feed. Nothing is read until a stage asks. */
@Component
public final class TraceExtractor implements Extractor<Trace> {

  @Override
  public Class<Trace> facet() {
    return Trace.class;
  }

  @Override
  public Optional<Trace> extract(Sample sample, Consumer<Problem> problems) {
    Optional<Feed> feed = sample.facet(Feed.class);
    if (feed.isPresent()) {
      return Optional.of(new LiveTrace(feed.get(), new LinuxCalls(), problems));
    }
    return sample
        .facet(Recordings.class)
        .map(recordings -> new RecordedTrace(recordings.files(), new LinuxCalls(), problems));
  }
}
