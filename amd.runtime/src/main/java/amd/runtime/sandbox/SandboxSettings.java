package amd.runtime.sandbox;

import amd.api.scan.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The section {@code sandbox} of the configuration.
 *
 * @param command a program and its first arguments; none if the sandbox is off
 * @param parallel how many apps may run at once
 */
record SandboxSettings(List<String> command, int timeoutSeconds, int parallel) {
  static final String SECTION = "sandbox";
  static final List<String> KEYS = List.of("command", "timeoutSeconds", "parallel");

  private static final int DEFAULT_TIMEOUT_SECONDS = 300;

  /** A word, or a text in either kind of quotes. A quote that is left over is an error. */
  private static final Pattern WORD =
      Pattern.compile("\\s*(?:\"([^\"]*)\"|'([^']*)'|([^\\s\"']+))(?=\\s|$)");

  /** Reads the keys that it knows, or throws with a message that says what is wrong. */
  static SandboxSettings of(Map<String, ?> values) {
    Section section = new Section(SECTION, values);
    return new SandboxSettings(
        words(section.text("command")),
        section.count("timeoutSeconds", DEFAULT_TIMEOUT_SECONDS),
        section.count("parallel", 1));
  }

  private static List<String> words(String command) {
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(command);
    for (int at = 0; at < command.length(); at = word.end()) {
      if (!word.region(at, command.length()).lookingAt()) {
        throw new IllegalArgumentException(
            "sandbox.command needs its quotes in pairs, around whole arguments");
      }
      words.add(Objects.toString(word.group(1), Objects.toString(word.group(2), word.group(3))));
    }
    return List.copyOf(words);
  }
}
