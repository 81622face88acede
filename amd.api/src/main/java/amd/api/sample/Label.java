package amd.api.sample;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The known truth about an app, which stored facts may carry for training.
 *
 * @param malware false for a benign app
 */
public record Label(boolean malware) {
  private static final Set<String> MALWARE =
      Set.of("malware", "malicious", "s", "m", "1", "1.0", "1,0", "true", "yes");
  private static final Set<String> BENIGN =
      Set.of("benign", "goodware", "clean", "b", "0", "0.0", "0,0", "false", "no");

  /** Reads a label as data sets spell it, such as {@code malware}, {@code B} or {@code 1}. */
  public static Optional<Label> parse(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    boolean malware = MALWARE.contains(word);
    return malware || BENIGN.contains(word) ? Optional.of(new Label(malware)) : Optional.empty();
  }
}
