package amd.extract.facts;

import amd.api.sample.AppComponent;
import amd.api.sample.Code;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keys of facts, besides those that the API's enums name. */
final class Keys {
  /** The version of the format. */
  static final int SCHEMA_VERSION = 1;

  /** Each key, by itself and in lower case. */
  private static final Map<String, String> SPELLINGS = new HashMap<>();

  static final String SCHEMA = key("schema");
  static final String EXTRACTOR = key("extractor");
  static final String FILE = key("file");
  static final String SHA256 = key("sha256");
  static final String PACKAGE = key("package");
  static final String VERSION_CODE = key("versionCode");
  static final String MIN_SDK = key("minSdk");
  static final String TARGET_SDK = key("targetSdk");
  static final String PERMISSIONS = key("permissions");
  static final String ACTIONS = key("actions");
  static final String CATEGORIES = key("categories");
  static final String COMPONENTS = key("components");
  static final String KIND = key("kind");
  static final String NAME = key("name");
  static final String EXPORTED = key("exported");
  static final String PERMISSION = key("permission");
  static final String API_CALLS = key("apiCalls");
  static final String OPCODE_TRIGRAMS = key("opcodeTrigrams");
  static final String SIGNERS = key("signers");
  static final String VERIFIED = key("verified");
  static final String TAMPERING = key("tampering");
  static final String EMBEDDED = key("embedded");
  static final String SPLITS = key("splits");
  static final String PARTS = key("parts");
  static final String UNOPENED = key("unopened");
  static final String PROBLEMS = key("problems");
  static final String CODE = key("code");
  static final String MESSAGE = key("message");
  static final String LABEL = key("label");

  /** A JSON file with none of these near its start is about something else. */
  static final Pattern TELLING =
      Pattern.compile(
          "\"("
              + String.join(
                  "|",
                  SHA256,
                  PACKAGE,
                  TARGET_SDK,
                  PERMISSIONS,
                  ACTIONS,
                  API_CALLS,
                  VERSION_CODE,
                  EXTRACTOR,
                  Code.Measure.DEX_FILES.key())
              + ")\"\\s*:",
          Pattern.CASE_INSENSITIVE);

  static {
    Stream.of(AppComponent.Kind.values()).forEach(kind -> key(kind.plural()));
    Stream.of(Code.Measure.values()).forEach(measure -> key(measure.key()));
  }

  private Keys() {}

  private static String key(String key) {
    SPELLINGS.put(key, key);
    SPELLINGS.put(key.toLowerCase(Locale.ROOT), key);
    return key;
  }

  /** One of ours in our letter case, and any other as it is. */
  static String asWeSpellIt(String given) {
    String ours = SPELLINGS.get(given);
    return ours != null ? ours : SPELLINGS.getOrDefault(given.toLowerCase(Locale.ROOT), given);
  }
}
