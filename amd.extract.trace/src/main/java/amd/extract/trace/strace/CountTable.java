package amd.extract.trace.strace;

import amd.api.internal.SystemCalls;
import amd.api.sample.Channel;
import amd.api.sample.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The table that {@code strace -c} prints, with one more for each other processor mode. {@code -U}
 * chooses and orders its columns, and a call without errors has a blank in that one.
 */
final class CountTable {
  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern COUNT = Pattern.compile("\\d{1,18}");

  /** Linux has under 500 calls. */
  private static final int MAX_NAMES = 4096;

  private final SystemCalls names;
  private final SortedMap<String, Double> counts = new TreeMap<>();

  /** Those of the table that has begun and not ended. */
  private List<String> columns = List.of();

  private boolean damaged;

  CountTable(SystemCalls names) {
    this.names = names;
  }

  /** Takes a line that is no call, and returns whether it is a table's header or row. */
  boolean read(String line) {
    List<String> cells =
        List.of(SPACE.split(line.toLowerCase(Locale.ROOT).replaceFirst("%\\s*time", "time")));
    if (cells.contains("calls") && cells.contains("syscall")) {
      damaged |= !columns.isEmpty();
      columns = cells;
      return true;
    }
    if (columns.isEmpty() || line.isEmpty() || line.startsWith("-")) {
      return false;
    }
    if (cells.contains("total")) {
      columns = List.of();
      return true;
    }
    boolean whole = readRow(cells);
    damaged |= !whole;
    return whole;
  }

  private boolean readRow(List<String> cells) {
    List<String> filled = new ArrayList<>(columns);
    if (cells.size() < columns.size()) {
      filled.remove("errors");
    }
    if (cells.size() != filled.size() || counts.size() == MAX_NAMES) {
      return false;
    }
    String name = cells.get(filled.indexOf("syscall"));
    String count = cells.get(filled.indexOf("calls"));
    if (!COUNT.matcher(count).matches() || !Character.isJavaIdentifierStart(name.charAt(0))) {
      return false;
    }
    counts.merge(names.canonical(name).orElse(name), Double.valueOf(count), Double::sum);
    return true;
  }

  /** The counts, as a row of a training table gives them, or nothing if there was no table. */
  List<Event> events() throws IOException {
    if (damaged || !columns.isEmpty()) {
      throw new IOException("its table of counts is cut off, or has a damaged row");
    }
    List<Event> events = new ArrayList<>(counts.isEmpty() ? List.of() : List.of(Event.RUN));
    counts.forEach(
        (name, count) -> events.add(new Event(Channel.TALLY, Event.Topic.SYSTEM, name, count)));
    return events;
  }
}
