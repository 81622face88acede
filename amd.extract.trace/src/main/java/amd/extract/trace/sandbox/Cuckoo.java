package amd.extract.trace.sandbox;

import amd.api.sample.Event;
import amd.extract.trace.timeline.Areas;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The sections of a Cuckoo report: {@code droidmon} from CuckooDroid, which has no times, {@code
 * behavior} from other guests, and {@code network} from both.
 */
final class Cuckoo {
  /** Those that no other JSON file is likely to have. */
  static final Set<String> TELLING = Set.of("droidmon", "behavior");

  private static final Set<String> KEYS =
      Set.of("class", "method", "type", "args", "api", "category", "time", "dport");

  /** Methods that send an intent, which Droidmon files under various types. */
  private static final Pattern INTENT =
      Pattern.compile(
          "start(Activity|Service)|bindService|send\\w*Broadcast|handleReceiver|registerReceiver");

  private final Walk walk;
  private final Hooks hooks;

  Cuckoo(Walk walk, Hooks hooks) {
    this.walk = walk;
    this.hooks = hooks;
  }

  void read(String section) throws IOException {
    switch (section) {
      case "droidmon" ->
          eachIn("threads_tree", thread -> walk.members(call -> addMethod(walk.entry(KEYS))));
      case "behavior" ->
          eachIn("processes", process -> eachIn("calls", call -> addCall(walk.entry(KEYS))));
      case "network" -> walk.members(this::addFlows);
      default -> {}
    }
  }

  /** Visits the members of one member of the current object. */
  private void eachIn(String wanted, Walk.Visitor visitor) throws IOException {
    walk.members(
        key -> {
          if (key.equals(wanted)) {
            walk.members(visitor);
          }
        });
  }

  private void addMethod(Walk.Entry call) throws IOException {
    String method = call.text("method");
    String target = call.text("args").startsWith("/") ? ":" + Areas.of(call.text("args")) : "";
    Event.Topic topic =
        INTENT.matcher(method).matches() ? Event.Topic.IPC : topic(call.text("type"));
    hooks.add(Double.NaN, topic, call.text("class") + "." + method + target);
  }

  private void addCall(Walk.Entry call) throws IOException {
    hooks.add(call.number("time"), topic(call.text("category")), call.text("api"));
  }

  private static Event.Topic topic(String category) {
    return switch (category) {
      case "network" -> Event.Topic.NETWORK;
      case "binder", "content", "sms", "fingerprint" -> Event.Topic.IPC;
      default -> Event.Topic.SYSTEM;
    };
  }

  private void addFlows(String protocol) throws IOException {
    if (protocol.equals("tcp") || protocol.equals("udp")) {
      walk.members(
          ignored -> {
            Walk.Entry flow = walk.entry(KEYS);
            hooks.add(
                flow.number("time"), Event.Topic.NETWORK, protocol + ":" + flow.port("dport"));
          });
    }
  }
}
