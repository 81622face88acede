package amd.model.feature;

import amd.api.sample.AppComponent;
import amd.api.sample.Code;
import amd.api.sample.Manifest;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The features that are computed from a facet, not just listed in it. */
final class Measures {
  private Measures() {}

  static Optional<Map<String, Double>> ofManifest(Manifest manifest) {
    Map<String, Double> measures = new HashMap<>();
    manifest.minSdk().ifPresent(sdk -> measures.put("minSdk", (double) sdk.level()));
    manifest.targetSdk().ifPresent(sdk -> measures.put("targetSdk", (double) sdk.level()));
    manifest
        .componentCounts()
        .forEach((kind, count) -> measures.put(kind.plural(), (double) count));
    manifest
        .components()
        .ifPresent(
            components -> {
              for (AppComponent.Kind kind : AppComponent.Kind.values()) {
                long exported =
                    components.stream().filter(c -> c.kind() == kind && c.exported()).count();
                measures.put("exported." + kind.plural(), (double) exported);
              }
            });
    return measures.isEmpty() ? Optional.empty() : Optional.of(measures);
  }

  /** Generated names, which malware often has, are long in consonants and digits. */
  static Map<String, Double> ofPackageName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    double length = Math.max(1, lower.length());
    int consonantRun = 0;
    int longestRun = 0;
    for (int i = 0; i < lower.length(); i++) {
      char letter = lower.charAt(i);
      consonantRun = Character.isLetter(letter) && !isVowel(letter) ? consonantRun + 1 : 0;
      longestRun = Math.max(longestRun, consonantRun);
    }
    return Map.of(
        "length",
        (double) name.length(),
        "segments",
        name.chars().filter(c -> c == '.').count() + 1.0,
        "digitShare",
        name.chars().filter(Character::isDigit).count() / length,
        "upperCaseShare",
        name.chars().filter(Character::isUpperCase).count() / length,
        "vowelShare",
        lower.chars().filter(Measures::isVowel).count() / length,
        "longestConsonantRun",
        (double) longestRun);
  }

  static Optional<Map<String, Double>> ofCode(Code code) {
    Map<String, Double> measures = new HashMap<>();
    code.measures().forEach((measure, value) -> measures.put(measure.key(), value));
    return measures.isEmpty() ? Optional.empty() : Optional.of(measures);
  }

  /** Shares, so that the size of an app does not show in every trigram. */
  static Map<String, Double> perMillion(Map<String, Long> counts) {
    double total = Math.max(1, counts.values().stream().mapToLong(Long::longValue).sum());
    Map<String, Double> shares = new HashMap<>();
    counts.forEach((name, count) -> shares.put(name, 1e6 * count / total));
    return shares;
  }

  private static boolean isVowel(int letter) {
    return "aeiouy".indexOf(letter) >= 0;
  }
}
