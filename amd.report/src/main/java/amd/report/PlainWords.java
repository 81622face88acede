package amd.report;

import static java.util.Objects.requireNonNull;

import amd.api.stage.Lineage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Features in words that need no knowledge of Android. */
final class PlainWords {
  private static final Properties PHRASES = load();

  private PlainWords() {}

  private static Properties load() {
    try (InputStream in =
        requireNonNull(PlainWords.class.getResourceAsStream("phrases.properties"))) {
      Properties phrases = new Properties();
      phrases.load(in);
      return phrases;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What an app with a feature does, as in "may send text messages (SEND_SMS)". */
  static String of(String feature) {
    String[] parts = feature.split(":", 2);
    String name = shortName(feature);
    if (parts[0].equals("permission") && parts.length > 1) {
      String phrase =
          parts[1].equals(Lineage.ANDROID_PERMISSION + name) ? PHRASES.getProperty(name) : null;
      return phrase == null ? "asks for " + name : "may " + phrase + " (" + name + ")";
    }
    return parts.length == 1
        ? PHRASES.getProperty(feature, feature)
        : PHRASES.getProperty(parts[0] + ".", "has") + " " + name;
  }

  /** Without its group, and without the start that Android's own names share. */
  static String shortName(String feature) {
    return feature
        .substring(feature.indexOf(':') + 1)
        .replaceFirst("^android\\.(permission|intent\\.action|intent\\.category)\\.", "");
  }
}
