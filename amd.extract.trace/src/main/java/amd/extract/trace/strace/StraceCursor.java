package amd.extract.trace.strace;

import amd.api.internal.SystemCalls;
import amd.api.sample.Channel;
import amd.api.sample.Event;
import amd.extract.trace.timeline.Clock;
import amd.extract.trace.timeline.Cursor;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Moves through the calls and signals in strace's output. A call counts when it ends, since only
 * then is its error known; one that never ends counts when its thread goes on, or not at all. A
 * table of counts is read only where there is no call, since {@code -C} prints both.
 */
public final class StraceCursor implements Cursor {
  /** Threads that wait in a call at one time. */
  private static final int MAX_WAITING = 1 << 15;

  /**
   * What strace says besides calls: its own messages, stacks, dumps, and the table of -c and -C.
   */
  private static final Pattern REMARK =
      Pattern.compile(
          "(\\S*strace: )?Process \\d+ .*|\\S*strace: .*|System call usage.*|[>|*%#].*|\\[ Process .*|-{4}[- ]*|\\d+[.,]\\d+ +\\d+[.,]\\d+ [\\d ]+ \\w+");

  /** A last line that is cut off before its call is no longer than this. */
  private static final int LONGEST_FRAGMENT = 200;

  private static final Pattern BIRTH = Pattern.compile("Process (\\d{1,7}) attached$");

  private final Lines line;
  private final Leader leader = new Leader();
  private final Threads threads = new Threads();
  private final Arguments arguments = new Arguments();
  private final Words<Call> calls;
  private final CountTable table;
  private @Nullable Iterator<Event> counts;
  private final Words<Event> signals =
      new Words<>(name -> Event.of(Channel.SIGNALS, Event.Topic.SYSTEM, name));
  private final Map<Integer, Call> waiting = new HashMap<>();
  private final List<Event> events = new ArrayList<>();

  /** The thread whose line was broken off by other text, which a later line completes. */
  private OptionalInt interrupted = OptionalInt.empty();

  private long good;
  private long bad;
  private long firstBad;
  private long badBytes;
  private boolean any;

  public StraceCursor(InputStream in, SystemCalls names) {
    line = new Lines(in);
    table = new CountTable(names);
    calls = new Words<>(word -> Call.of(word, names));
  }

  @Override
  public boolean advance() throws IOException {
    events.clear();
    while (events.isEmpty()) {
      if (!line.advance()) {
        return advanceInTable();
      }
      readLine();
    }
    any = true;
    return true;
  }

  private boolean advanceInTable() throws IOException {
    if (counts == null) {
      counts = (any ? List.<Event>of() : table.events()).iterator();
      any |= counts.hasNext();
      requireReadable();
    }
    return counts.hasNext() && events.add(counts.next());
  }

  private void requireReadable() throws IOException {
    if (bad > good || 2 * badBytes > line.consumed()) {
      throw new IOException(
          "it is no recording that we read: "
              + bad
              + " of "
              + (bad + good)
              + " lines, with "
              + badBytes
              + " of "
              + line.consumed()
              + " bytes, are not strace's output in UTF-8, and the first is line "
              + firstBad);
    }
    if (!any) {
      throw new IOException(line.number() == 0 ? "it is empty" : "it holds no system call");
    }
  }

  private void readLine() {
    if (line.number() == 1) {
      line.skip("\u00ef\u00bb\u00bf"); // A byte order mark.
    }
    int start = line.at;
    leader.read(line);
    boolean understood =
        switch (line.peek()) {
          case '<' -> readResumed();
          case '-', '+' -> readNotice();
          default -> readCall();
        };
    if (understood) {
      good++;
    } else {
      line.at = start;
      readOther();
    }
  }

  private boolean readCall() {
    Call call = calls.read(line);
    if (!line.skip('(')) {
      return false;
    }
    int result = resultIndex();
    if (!call.known && (result < 0 || call.name.isEmpty())) {
      return false;
    }
    int thread = accept();
    if (call.name.equals("clone")) {
      threads.cloning(thread);
    }
    if (!waiting.isEmpty()) {
      takeWaiting(thread).ifPresent(earlier -> emit(earlier, thread));
    }
    end(arguments.qualify(call, line), thread, result);
    return true;
  }

  private boolean readResumed() {
    if (!line.skip("<... ")) {
      return false;
    }
    Call call = calls.read(line);
    int thread = accept();
    end(takeWaiting(thread).orElse(call), thread, resultIndex());
    return true;
  }

  private boolean readNotice() {
    boolean exit = line.skip("+++ ");
    if (!exit && !line.skip("--- ")) {
      return false;
    }
    int thread = accept();
    if (exit) {
      takeWaiting(thread).ifPresent(last -> emit(last, thread));
      threads.exited(thread);
    } else if (line.has("SIG", line.at)) {
      events.add(signals.read(line));
    }
    return true;
  }

  /**
   * A line with no call of its own: the rest of a broken one, a remark, or nothing that we know.
   */
  private void readOther() {
    int result = resultIndex();
    if (interrupted.isPresent() && (result >= 0 || isUnfinished())) {
      int thread = interrupted.getAsInt();
      takeWaiting(thread).ifPresent(call -> end(call, thread, result));
      return;
    }
    String text = line.rest().strip();
    if (!any && table.read(text)) {
      good++;
    } else if (text.isEmpty() || REMARK.matcher(text).matches()) {
      noteBirth(text);
    } else if (!line.isCutOff() || good == 0 || line.length() > LONGEST_FRAGMENT) {
      badBytes += line.length();
      firstBad = bad == 0 ? line.number() : firstBad;
      bad++;
    }
  }

  private int accept() {
    leader.accept();
    threads.spoke(leader.thread());
    return leader.thread();
  }

  /** Counts a call that has its result, and otherwise keeps it until it has. */
  private void end(Call call, int thread, int result) {
    interrupted = OptionalInt.empty();
    if (result >= 0) {
      line.at = result;
      emit(arguments.finish(call, line), thread);
    } else if (waiting.size() < MAX_WAITING) {
      waiting.put(thread, call);
      if (!isUnfinished()) {
        interrupted = OptionalInt.of(thread);
        noteBirth(line.rest());
      }
    }
  }

  private void emit(Call call, int thread) {
    events.add(call.event(threads.isMain(thread)));
  }

  private Optional<Call> takeWaiting(int thread) {
    Call call = waiting.remove(thread);
    return Optional.ofNullable(call == null ? waiting.remove(threads.alias(thread)) : call);
  }

  private void noteBirth(String text) {
    Matcher birth = BIRTH.matcher(text);
    if (any && birth.find()) {
      threads.born(Integer.parseInt(birth.group(1)));
    }
  }

  private boolean isUnfinished() {
    return line.has(" ...>", line.end - " ...>".length());
  }

  /** Where the result starts, after the last {@code ") = "}, or -1 if the line has none. */
  private int resultIndex() {
    byte[] bytes = line.bytes;
    for (int i = isUnfinished() ? -1 : line.end - 3; i > line.at; i--) {
      if (bytes[i] == '=' && bytes[i + 1] == ' ' && bytes[i - 1] == ' ') {
        int before = i - 1;
        while (before > line.at && bytes[before] == ' ') {
          before--;
        }
        if (bytes[before] == ')') {
          return i + 2;
        }
      }
    }
    return -1;
  }

  @Override
  public Clock clock() {
    return leader.clock();
  }

  @Override
  public long micros() {
    return leader.micros();
  }

  @Override
  public void addTo(List<Event> step) {
    for (int i = 0; i < events.size(); i++) {
      step.add(events.get(i));
    }
  }

  @Override
  public boolean isOver() {
    return threads.allExited();
  }
}
