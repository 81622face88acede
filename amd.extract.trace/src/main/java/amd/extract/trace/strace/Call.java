package amd.extract.trace.strace;

import amd.api.internal.SystemCalls;
import amd.api.sample.Channel;
import amd.api.sample.Event;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A system call with what it acted on, such as {@code openat:app-files}. It keeps its events and
 * its variants, so that a line that was seen before allocates nothing.
 */
final class Call {
  /** Requests and errors come from the file, so their number needs a bound. */
  private static final int MAX_VARIANTS = 128;

  private static final Pattern SOCKET_CALL =
      Pattern.compile("(send|recv)(to|from|m?msg)|socketpair|accept4");

  /** Which of its arguments a call is named by. */
  enum Operand {
    NONE,
    PATH,
    REQUEST,
    FAMILY,
    ADDRESS,
    DESCRIPTOR
  }

  final String name;
  final Operand operand;
  final boolean known;
  private final Event onMain;
  private final Event onOther;
  private final Map<String, Call> targets = new HashMap<>();
  private final Map<String, Call> failures = new HashMap<>();

  private Call(String name, Operand operand, Event.Topic topic, boolean known) {
    this.name = name;
    this.operand = operand;
    this.known = known;
    onMain = Event.of(Channel.CALLS, topic, name);
    onOther = Event.of(Channel.THREADS, topic, name);
  }

  /** The call that strace prints as this word. */
  static Call of(String word, SystemCalls calls) {
    Optional<String> canonical = calls.canonical(word.toLowerCase(Locale.ROOT));
    String name = canonical.orElse(word);
    // An app inherits its Unix sockets, and makes its Internet sockets itself, where we see it.
    Event.Topic topic = SOCKET_CALL.matcher(name).matches() ? Event.Topic.IPC : Event.Topic.SYSTEM;
    return new Call(name, operandOf(name), topic, canonical.isPresent());
  }

  private static Operand operandOf(String name) {
    return switch (name) {
      case "openat",
          "faccessat",
          "fstatat",
          "unlinkat",
          "mkdirat",
          "renameat",
          "readlinkat",
          "fchmodat",
          "fchownat",
          "linkat",
          "symlinkat",
          "statfs",
          "execve" ->
          Operand.PATH;
      case "ioctl" -> Operand.REQUEST;
      case "socket" -> Operand.FAMILY;
      case "connect", "bind" -> Operand.ADDRESS;
      case "read",
          "write",
          "readv",
          "writev",
          "sendto",
          "recvfrom",
          "sendmsg",
          "recvmsg",
          "sendmmsg",
          "recvmmsg",
          "accept4",
          "close" ->
          Operand.DESCRIPTOR;
      default -> Operand.NONE;
    };
  }

  /** This call, acting on something. */
  Call on(String target, Event.Topic topic) {
    return variant(targets, ":", target, topic);
  }

  /** This call, ending in an error such as {@code ENOENT}. */
  Call failing(String error) {
    return variant(failures, "!", error, onMain.topic());
  }

  private Call variant(Map<String, Call> variants, String mark, String word, Event.Topic topic) {
    Call variant = variants.get(word);
    if (variant == null && variants.size() < MAX_VARIANTS) {
      variant = new Call(name + mark + word, operand, topic, known);
      variants.put(word, variant);
    }
    return variant == null ? this : variant;
  }

  Event event(boolean mainThread) {
    return mainThread ? onMain : onOther;
  }
}
