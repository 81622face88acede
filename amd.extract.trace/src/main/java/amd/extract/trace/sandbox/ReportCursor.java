package amd.extract.trace.sandbox;

import amd.api.sample.Event;
import amd.extract.trace.timeline.Clock;
import amd.extract.trace.timeline.Cursor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Moves through the events of a DroidBox or Cuckoo report. */
public final class ReportCursor implements Cursor {
  private static final JsonFactory JSON = new JsonFactory();

  private final List<Hooks.Hook> hooks;
  private final Clock clock;
  private int index = -1;

  /** Reads the whole report. */
  public ReportCursor(InputStream in) throws IOException {
    Hooks all = new Hooks();
    Set<String> sections = new HashSet<>();
    try (JsonParser json = JSON.createParser(in)) {
      json.nextToken();
      Walk walk = new Walk(json);
      walk.members(
          section -> {
            if (isTelling(section)) {
              sections.add(section);
            }
            if (DroidBox.SECTIONS.contains(section)) {
              DroidBox.read(section, walk, all);
            } else {
              new Cuckoo(walk, all).read(section);
            }
          });
    } catch (JsonProcessingException e) {
      String place = e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
      throw new IOException("its JSON is damaged or cut off" + place, e);
    }
    hooks = all.sorted();
    clock = all.isTimed() ? Clock.ELAPSED : Clock.NONE;
    if (sections.isEmpty()) {
      throw new IOException("it is JSON, but not a report from DroidBox or Cuckoo");
    }
    if (hooks.isEmpty()) {
      throw new IOException("the report holds no event");
    }
  }

  /** Whether JSON has a section that only a report has. It reads no further than to that. */
  public static boolean isReport(InputStream in) throws IOException {
    try (JsonParser json = JSON.createParser(in)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
          if (json.nextToken().isStructStart() && isTelling(key)) {
            return true;
          }
          json.skipChildren();
        }
      }
      return false;
    }
  }

  private static boolean isTelling(String section) {
    return DroidBox.SECTIONS.contains(section) || Cuckoo.TELLING.contains(section);
  }

  @Override
  public boolean advance() {
    boolean more = index + 1 < hooks.size();
    index += more ? 1 : 0;
    return more;
  }

  @Override
  public Clock clock() {
    return clock;
  }

  @Override
  public long micros() {
    return hooks.get(index).micros();
  }

  @Override
  public void addTo(List<Event> step) {
    step.add(hooks.get(index).event());
  }
}
