package amd.addon.traffic;

import amd.addon.traffic.bert.Bert;
import amd.addon.traffic.flow.FlowReader;
import amd.api.sample.Extractor;
import amd.api.sample.Problem;
import amd.api.sample.Sample;
import amd.api.sample.TcpSegments;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads a sample's captures once, and embeds their flows. */
@Component
public final class FlowsExtractor implements Extractor<Flows> {
  private final ChosenBert chosen;

  @Activate
  public FlowsExtractor(@Reference ChosenBert chosen) {
    this.chosen = chosen;
  }

  @Override
  public Class<Flows> facet() {
    return Flows.class;
  }

  @Override
  public Optional<Flows> extract(Sample sample, Consumer<Problem> problems) throws IOException {
    Optional<TcpSegments> segments = sample.facet(TcpSegments.class);
    if (segments.isEmpty()) {
      return Optional.empty();
    }
    FlowReader reader = new FlowReader();
    segments.get().forEach(reader);
    List<String> texts = reader.texts();
    if (texts.isEmpty()) {
      return Optional.empty();
    }
    Bert bert = chosen.get();
    List<float[]> vectors = texts.stream().map(bert::embed).toList();
    return Optional.of(
        new Flows(bert.id(), texts, vectors, vectors.get(0).length, reader.texture()));
  }
}
