package amd.train.data;

import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.api.sample.Sample;
import amd.api.sample.Step;
import amd.api.sample.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * The cells of a table that list a sandbox's API calls in order: all in one column, or one in each
 * of many numbered columns. They say nothing of time, so each row becomes a trace of one step.
 */
public final class ListedCalls {
  /** The header that we write. */
  public static final String HEADER = "calls";

  private static final Pattern COLUMN = Pattern.compile("(api[ _]?)?calls|sequence|(t_?)?\\d+");
  private static final Pattern GAP = Pattern.compile("[\\s,;|]+");

  private final Map<String, Event> shared = new HashMap<>();

  /** Whether text in a column with this lower-case header is calls. */
  static boolean mayBeIn(String header) {
    return COLUMN.matcher(header).matches();
  }

  /** The calls in a sample that came from such cells. */
  public static List<String> of(Sample sample) {
    List<String> names = new ArrayList<>();
    sample
        .facet(Trace.class)
        .ifPresent(
            trace ->
                trace.forEachStep(
                    step ->
                        step.events().stream()
                            .filter(event -> event.channel() == Channel.HOOKS)
                            .forEach(event -> names.add(event.name()))));
    return names;
  }

  Trace toTrace(List<String> cells) {
    List<Event> events =
        cells.stream()
            .flatMap(GAP::splitAsStream)
            .filter(name -> !name.isEmpty())
            .map(
                name ->
                    shared.computeIfAbsent(
                        name, n -> Event.of(Channel.HOOKS, Event.Topic.SYSTEM, n)))
            .toList();
    return List.of(new Step(OptionalLong.empty(), events))::forEach;
  }
}
