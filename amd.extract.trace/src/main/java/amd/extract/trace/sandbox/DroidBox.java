package amd.extract.trace.sandbox;

import amd.api.sample.Event;
import amd.extract.trace.timeline.Areas;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;

/** The sections of a DroidBox report. Each holds events, keyed by the seconds since the start. */
final class DroidBox {
  static final Set<String> SECTIONS =
      Set.of(
          "fdaccess",
          "opennet",
          "sendnet",
          "recvnet",
          "closenet",
          "servicestart",
          "dexclass",
          "cryptousage",
          "sendsms",
          "phonecalls",
          "dataleaks");

  private static final Set<String> KEYS = Set.of("operation", "path", "destport", "port", "sink");

  private DroidBox() {}

  static void read(String section, Walk walk, Hooks hooks) throws IOException {
    walk.members(
        time -> hooks.add(Walk.number(time), topic(section), name(section, walk.entry(KEYS))));
  }

  private static Event.Topic topic(String section) {
    return switch (section) {
      case "opennet", "sendnet", "recvnet", "closenet" -> Event.Topic.NETWORK;
      case "servicestart", "sendsms", "phonecalls" -> Event.Topic.IPC;
      default -> Event.Topic.SYSTEM;
    };
  }

  private static String name(String section, Walk.Entry entry) {
    return switch (section) {
      case "fdaccess" -> entry.text("operation") + ":" + Areas.of(entry.text("path"));
      case "dexclass" -> "dexclass:" + Areas.of(entry.text("path"));
      case "opennet", "sendnet" -> section + ":" + entry.port("destport");
      case "recvnet" -> "recvnet:" + entry.port("port");
      case "cryptousage" -> "crypto:" + entry.text("operation");
      case "dataleaks" -> "leak:" + entry.text("sink").toLowerCase(Locale.ROOT);
      default -> section;
    };
  }
}
