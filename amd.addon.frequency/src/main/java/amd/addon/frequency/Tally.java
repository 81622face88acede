package amd.addon.frequency;

import amd.api.sample.Channel;
import java.util.Optional;
import java.util.Set;

/** What one way of recording counts. A model reads only those that its training rows had. */
enum Tally {
  /** System calls by their bare names, which logs, summaries and tables all have. */
  CALLS("", Channel.CALLS, Channel.THREADS, Channel.TALLY),
  /** Calls with their target or error, which only a log has. Binder's are among them. */
  DETAILS("", Channel.CALLS, Channel.THREADS),
  HOOKS("hook:", Channel.HOOKS),
  PACKETS("packet:", Channel.PACKETS);

  private final String prefix;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of gives an immutable one.
  private final Set<Channel> channels;

  Tally(String prefix, Channel... channels) {
    this.prefix = prefix;
    this.channels = Set.of(channels);
  }

  Set<Channel> channels() {
    return channels;
  }

  /** The name under which it counts an event of one of its channels, if it does. */
  Optional<String> nameOf(String event) {
    String call = event.split("[:!]", 2)[0];
    return switch (this) {
      case CALLS -> Optional.of(call);
      case DETAILS -> Optional.of(event).filter(name -> !name.equals(call));
      case HOOKS, PACKETS -> Optional.of(prefix + event);
    };
  }

  /** For a message. */
  String description() {
    return switch (this) {
      case CALLS -> "system calls";
      case DETAILS -> "a whole strace log";
      case HOOKS -> "a sandbox's report";
      case PACKETS -> "a packet capture";
    };
  }
}
