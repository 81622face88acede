package amd.addon.frequency;

import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.api.sample.Trace;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Counts the events of any trace, in one pass. */
@Component
public final class CountsExtractor implements Extractor<Counts> {
  @Override
  public Class<Counts> facet() {
    return Counts.class;
  }

  @Override
  public Optional<Counts> extract(Sample sample, Consumer<Problem> problems) {
    return sample.facet(Trace.class).map(Counts::of).filter(counts -> !counts.observed().isEmpty());
  }
}
