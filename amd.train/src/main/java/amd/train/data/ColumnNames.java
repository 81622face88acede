package amd.train.data;

import amd.api.internal.Platform;
import amd.model.feature.FeatureGroup;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Maps the headers of public tables to the features that our extractor gives. A header that names
 * nothing in Android's own lists becomes a plain column, which no real app will ever have.
 */
final class ColumnNames {
  /** Identifiers, dates, and what a virus scanner said, which gives the label away. */
  private static final Pattern NO_FEATURE =
      Pattern.compile(
          "|unnamed\\d*|id|index|row|name|file|filename|path|app|apk|package|packagename|md5|sha1|sha256|hash|source|weight"
              + "|date|firstseen|dexdate|highestdate|earliestmoddate|highestmoddate|year|yearmonth"
              + "|family|malfamily|category|categories|detections|detectionratio|scanners|timessubmitted|nrcontactedips");

  private static final Pattern OURS = Pattern.compile("(permission|action|api):([^: ].*)");
  private static final Pattern KIND =
      Pattern.compile("(permission|intent|api call)\\s*::\\s*(.+)", Pattern.CASE_INSENSITIVE);

  /** {@code La/b/C;->m(I)V}, {@code La/b/C.m()}, {@code La.b.C.m} or {@code a.b.C.m}. */
  private static final Pattern METHOD =
      Pattern.compile("L?(?<owner>[a-z][\\w$./]+)(;->|\\.)(?<name>[\\w$<>]+)(\\(.*)?");

  private static final Set<FeatureGroup> COMPUTED =
      Set.of(
          FeatureGroup.CATEGORY,
          FeatureGroup.MANIFEST,
          FeatureGroup.PACKAGE,
          FeatureGroup.DEX,
          FeatureGroup.OPCODE);

  private final Platform platform;
  private final Map<String, String> permissions;
  private final Map<String, String> actions;

  ColumnNames(Platform platform) {
    this.platform = platform;
    permissions = bySpelling(platform.permissions(), "android.permission.");
    actions = bySpelling(platform.actions(), "android.intent.action.");
  }

  static boolean isNoFeature(String header) {
    return NO_FEATURE.matcher(letters(header)).matches();
  }

  /** A header in lower case, without the marks between its words. */
  static String letters(String header) {
    return header.toLowerCase(Locale.ROOT).replaceAll("[\\s_:#-]", "");
  }

  /**
   * The feature for each header. To Android, {@code send_sms} is not {@code SEND_SMS}, and real
   * tables list such misspellings. So letter case is ignored only where most headers need that.
   */
  List<String> features(List<String> headers) {
    List<Optional<String>> exact =
        headers.stream().map(header -> feature(header, UnaryOperator.identity())).toList();
    List<Optional<String>> folded =
        headers.stream().map(header -> feature(header, ColumnNames::fold)).toList();
    long exactCount = exact.stream().filter(Optional::isPresent).count();
    long foldedOnly = folded.stream().filter(Optional::isPresent).count() - exactCount;
    List<Optional<String>> chosen = foldedOnly > Math.max(1, exactCount) ? folded : exact;
    return IntStream.range(0, headers.size())
        .mapToObj(i -> chosen.get(i).orElseGet(() -> column(headers.get(i))))
        .toList();
  }

  /** Whether a header names a feature that only an app or its facts can give. */
  static boolean isComputed(String header) {
    return FeatureGroup.of(header).filter(COMPUTED::contains).isPresent();
  }

  private static String column(String header) {
    String name = header.toLowerCase(Locale.ROOT);
    return name.startsWith(FeatureGroup.COLUMN.qualify(""))
        ? name
        : FeatureGroup.COLUMN.qualify(name);
  }

  private Optional<String> feature(String header, UnaryOperator<String> spelling) {
    if (OURS.matcher(header).matches()) {
      return Optional.of(header);
    }
    Matcher prefixed = KIND.matcher(header);
    if (!prefixed.matches()) {
      return permission(spelling.apply(header))
          .or(() -> header.contains(".") ? action(spelling.apply(header)) : Optional.empty())
          .or(() -> method(header));
    }
    return switch (prefixed.group(1).toLowerCase(Locale.ROOT)) {
      case "permission" -> permission(spelling.apply(prefixed.group(2)));
      case "intent" -> action(spelling.apply(prefixed.group(2)));
      default -> method(prefixed.group(2));
    };
  }

  private Optional<String> permission(String name) {
    return Optional.ofNullable(permissions.get(name)).map(FeatureGroup.PERMISSION::qualify);
  }

  private Optional<String> action(String name) {
    return Optional.ofNullable(actions.get(name)).map(FeatureGroup.ACTION::qualify);
  }

  private Optional<String> method(String header) {
    Matcher method = METHOD.matcher(header);
    if (!method.matches()) {
      return Optional.empty();
    }
    String owner = method.group("owner").replace('/', '.');
    String name = method.group("name").replaceFirst("^(init|clinit)$", "<$1>");
    boolean isClass =
        Character.isUpperCase(
            owner.charAt(Math.min(owner.length() - 1, owner.lastIndexOf('.') + 1)));
    return isClass && platform.hasClass(owner)
        ? Optional.of(FeatureGroup.API.qualify(owner + "." + name))
        : Optional.empty();
  }

  private static String fold(String name) {
    return name.toUpperCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
  }

  /**
   * Each full name, in upper case too, and under its last word. Where names share their last word,
   * it means the one with the usual prefix, or else none.
   */
  private static Map<String, String> bySpelling(Set<String> names, String usualPrefix) {
    Map<String, String> spellings = new HashMap<>();
    names.stream()
        .collect(Collectors.groupingBy(name -> name.substring(name.lastIndexOf('.') + 1)))
        .forEach(
            (word, alike) -> {
              if (word.equals(fold(word))
                  && (alike.size() == 1 || alike.contains(usualPrefix + word))) {
                spellings.put(word, alike.size() == 1 ? alike.get(0) : usualPrefix + word);
              }
            });
    for (String name : new TreeSet<>(names)) {
      spellings.put(name, name);
      spellings.putIfAbsent(fold(name), name);
    }
    return spellings;
  }
}
