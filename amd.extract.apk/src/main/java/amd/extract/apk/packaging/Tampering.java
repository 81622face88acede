package amd.extract.apk.packaging;

import amd.extract.apk.zip.Entry;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an APK has that misleads tools, and that no build tool writes. Each sign is named once, with
 * the first place that shows it.
 */
final class Tampering {
  /** No common file system has a longer name, so no file was packed under one. */
  private static final int MAX_SEGMENT = 255;

  /** Well past what Windows allows for a whole path. */
  private static final int LONG_PATH = 300;

  /** How much of a name a sign quotes. */
  private static final int MAX_QUOTE = 80;

  /** A folder with the name of a file that tools must unpack. */
  private static final Pattern DECOY =
      Pattern.compile("(?s)(classes\\d*\\.dex|AndroidManifest\\.xml|resources\\.arsc)/.*");

  private final Module apk;
  private final Map<String, String> signs = new LinkedHashMap<>();

  private Tampering(Module apk) {
    this.apk = apk;
  }

  static List<String> signs(Module apk) throws IOException {
    Tampering tampering = new Tampering(apk);
    for (Entry entry : apk.archive().entries()) {
      tampering.lookAt(entry);
    }
    // Gradle's incremental builds leave unlisted entries at the start, so an offset alone is no
    // sign.
    tampering.note(
        !Magic.isZip(apk.archive().bytes().head(Magic.BYTES)),
        "data before the archive",
        apk.name());
    tampering.note(apk.archive().hasDataAfter(), "data after the archive", apk.name());
    try {
      apk.manifest()
          .oddities()
          .forEach(oddity -> tampering.note(true, oddity, apk.path(Module.MANIFEST)));
    } catch (IOException reportedWithTheManifest) {
      // It is a problem, which weighs more than any sign.
    }
    return tampering.signs.entrySet().stream()
        .map(sign -> sign.getKey() + (sign.getValue().isEmpty() ? "" : ": " + sign.getValue()))
        .toList();
  }

  @SuppressWarnings(
      "ReferenceEquality") // Two records of the directory may be equal in every field.
  private void lookAt(Entry entry) throws IOException {
    String name = entry.name();
    note(!entry.hasKnownMethod(), "unknown compression method", entry);
    note(entry.encryptionFlag(), "encryption flag", entry);
    note(apk.archive().find(name).orElseThrow() != entry, "repeated entry name", entry);
    note(
        name.indexOf('\uFFFD') >= 0 || name.indexOf('\0') >= 0,
        "name that is not UTF-8 text",
        entry);
    note(name.length() > MAX_SEGMENT && isOverlong(name), "overlong name", entry);
    note(
        name.startsWith("/") || name.startsWith("../") || name.contains("/../"),
        "name that leads out of the archive",
        entry);
    // Resources are most of an app's entries, and each header costs a read.
    if (!name.startsWith("res/")) {
      note(DECOY.matcher(name).matches(), "decoy name", entry);
      note(
          !apk.archive().agreesWithLocalHeader(entry),
          "local header that disagrees with the directory",
          entry);
    }
  }

  private static boolean isOverlong(String name) {
    return name.length() >= LONG_PATH
        || Stream.of(name.split("/", -1)).anyMatch(segment -> segment.length() > MAX_SEGMENT);
  }

  private void note(boolean shown, String sign, Entry entry) {
    if (shown) {
      note(
          true,
          sign,
          apk.path(
              entry.name().length() > MAX_QUOTE
                  ? entry.name().substring(0, MAX_QUOTE) + "..."
                  : entry.name()));
    }
  }

  private void note(boolean shown, String sign, String place) {
    if (shown) {
      signs.putIfAbsent(sign, place);
    }
  }
}
