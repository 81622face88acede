package amd.addon.traffic;

import amd.addon.traffic.bert.Bert;
import amd.api.sample.Problem;
import amd.api.scan.Configurable;
import amd.api.scan.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/**
 * The BERT that the section {@code plugin.traffic} names, or else the packed one. That is loaded
 * only when a model or a trainer needs it.
 */
@Component(
    service = {ChosenBert.class, Configurable.class},
    configurationPid = "amd." + ChosenBert.NAME,
    property = Configurable.SECTION + "=" + ChosenBert.NAME)
public final class ChosenBert implements Configurable {
  static final String NAME = "plugin.traffic";

  private static final String GRAPH = "bert";
  private static final String VOCABULARY = "vocabulary";

  private @Nullable Bert bert;

  @Activate
  public ChosenBert(Map<String, Object> settings) {
    Section section = new Section(NAME, settings);
    if (section.text(GRAPH).isEmpty() != section.text(VOCABULARY).isEmpty()) {
      throw new IllegalArgumentException(
          NAME + " needs both " + GRAPH + " and " + VOCABULARY + ", or neither");
    }
    if (!section.text(GRAPH).isEmpty()) {
      try {
        bert = Bert.read(Path.of(section.text(GRAPH)), Path.of(section.text(VOCABULARY)));
      } catch (IOException e) {
        // Without its cause, so that a refusal shows this message.
        throw new IllegalArgumentException(
            "cannot load "
                + section.text(GRAPH)
                + " with "
                + section.text(VOCABULARY)
                + ": "
                + Problem.of(e).message());
      }
    }
  }

  @Override
  public void check(Map<String, String> settings) {
    new Section(NAME, settings).allowOnly(List.of(GRAPH, VOCABULARY));
  }

  synchronized Bert get() throws IOException {
    bert = bert == null ? Bert.packed() : bert;
    return bert;
  }

  @Deactivate
  synchronized void close() {
    if (bert != null) {
      bert.close();
    }
  }
}
