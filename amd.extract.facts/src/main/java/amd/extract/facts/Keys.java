package amd.extract.facts;

import amd.api.sample.Code;
import java.util.regex.Pattern;

/** The keys of facts, besides those that the API's enums name. */
final class Keys {
  /** The version of the format. */
  static final int SCHEMA_VERSION = 1;

  static final String SCHEMA = "schema";
  static final String EXTRACTOR = "extractor";
  static final String FILE = "file";
  static final String SHA256 = "sha256";
  static final String PACKAGE = "package";
  static final String VERSION_CODE = "versionCode";
  static final String MIN_SDK = "minSdk";
  static final String TARGET_SDK = "targetSdk";
  static final String PERMISSIONS = "permissions";
  static final String ACTIONS = "actions";
  static final String CATEGORIES = "categories";
  static final String COMPONENTS = "components";
  static final String KIND = "kind";
  static final String NAME = "name";
  static final String EXPORTED = "exported";
  static final String PERMISSION = "permission";
  static final String API_CALLS = "apiCalls";
  static final String OPCODE_TRIGRAMS = "opcodeTrigrams";
  static final String SIGNERS = "signers";
  static final String VERIFIED = "verified";
  static final String TAMPERING = "tampering";
  static final String EMBEDDED = "embedded";
  static final String SPLITS = "splits";
  static final String PARTS = "parts";
  static final String PROBLEMS = "problems";
  static final String CODE = "code";
  static final String MESSAGE = "message";
  static final String LABEL = "label";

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

  private Keys() {}
}
