package amd.addon.sequence;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.api.sample.Trace;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/**
 * Lists a sandbox's calls by their first occurrence. A program that loops cannot push what it does
 * next out of the list.
 */
@Component
public final class CalledExtractor implements Extractor<Called> {
  @Override
  public Class<Called> facet() {
    return Called.class;
  }

  @Override
  public Optional<Called> extract(Sample sample, Consumer<Problem> problems) {
    Set<String> names = new LinkedHashSet<>();
    sample
        .facet(Trace.class)
        .ifPresent(
            trace ->
                trace.forEachStep(
                    step -> {
                      for (Event event : step.events()) {
                        if (event.channel() == Channel.HOOKS) {
                          names.add(event.name());
                        }
                      }
                    }));
    return names.isEmpty() ? Optional.empty() : Optional.of(new Called(Origin.distinct(names)));
  }
}
