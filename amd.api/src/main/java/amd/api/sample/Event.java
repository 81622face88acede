package amd.api.sample;

/**
 * One thing that an app did. Its name holds nothing that identifies the app or the device.
 *
 * @param name unique within its channel, as in {@code openat:app-prefs!ENOENT} or {@code tcp:443}
 * @param amount 1, unless the event stands for a count or a measure; never negative
 */
public record Event(Channel channel, Topic topic, String name, double amount) {
  /** Stands first in every tally, so that a run without any call was still observed. */
  public static final Event RUN = of(Channel.TALLY, Topic.SYSTEM, "run");

  /** What an event is about. */
  public enum Topic {
    SYSTEM,
    NETWORK,
    /** Binder transactions, Unix sockets and intents. */
    IPC
  }

  /** Something that happened once. */
  public static Event of(Channel channel, Topic topic, String name) {
    return new Event(channel, topic, name, 1);
  }
}
