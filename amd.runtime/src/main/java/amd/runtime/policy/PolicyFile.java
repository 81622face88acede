package amd.runtime.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.internal.Packed;
import amd.api.sample.Problem;
import amd.api.scan.Listing;
import amd.api.scan.Verdict;
import amd.api.stage.ModelInfo;
import amd.runtime.scan.Provided;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a policy: a line for each threshold, and for each entry of a list. */
public final class PolicyFile {
  /** Room for three million entries. */
  private static final int MAX_MEGABYTES = 256;

  /** Between words, as people and spreadsheets write them. */
  private static final String GAP = "[\\s\\u00a0,;|=:\"]+";

  private static final String HASH = "(?:\\p{XDigit}{2}:?){31}\\p{XDigit}{2}";
  private static final Pattern STARTS_WITH_HASH = Pattern.compile(HASH);
  private static final Pattern THRESHOLD =
      Pattern.compile(
          "(?i)(block|review|monitor)(?:[\\s\\u00a0;|=:\"]+|,[\\s\"]*)(\\d*[.,]?\\d+)(?:"
              + GAP
              + ")?(#.*)?");
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?is)(allow|deny)"
              + GAP
              + "(sha-?256|signer)"
              + GAP
              + "("
              + HASH
              + ")(?:"
              + GAP
              + "(.*))?");
  private static final Pattern MARGIN =
      Pattern.compile("^[\\uFEFF\\s\\u00a0,;|\"]+|(?<![\\s\\u00a0,;|\"])[\\s\\u00a0,;|\"]+$");

  private final Map<Verdict, Double> thresholds = new EnumMap<>(Verdict.class);
  private final Map<Policy.Match, Listing> entries = new HashMap<>();

  private PolicyFile() {}

  /**
   * The policy as a service whose model's id changes with its text, or an error that names the
   * line.
   */
  public static Provided<Policy> read(Path file) throws IOException {
    try (InputStream in = Packed.open(file)) {
      byte[] bytes = in.readNBytes((MAX_MEGABYTES << 20) + 1);
      if (bytes.length > MAX_MEGABYTES << 20) {
        throw new IOException("it is past the limit of " + MAX_MEGABYTES + " MB");
      }
      PolicyFile reader = new PolicyFile();
      List<String> lines = new String(bytes, UTF_8).lines().toList();
      if (lines.stream().allMatch(String::isBlank)) {
        throw new IOException(
            "it is empty, as a failed export is; write a # if you mean to have no rules");
      }
      for (int i = 0; i < lines.size(); i++) {
        reader.add(MARGIN.matcher(lines.get(i)).replaceAll(""), "line " + (i + 1));
      }
      return new Provided<>(
          Policy.class,
          reader.toPolicy(),
          "policy",
          new Provided.Origin("", "", true),
          new ModelInfo(UUID.nameUUIDFromBytes(bytes).toString(), OptionalDouble.empty()));
    } catch (IOException e) {
      throw new IOException("cannot load the policy " + file + ": " + Problem.of(e).message(), e);
    }
  }

  private void add(String line, String place) throws IOException {
    Matcher threshold = THRESHOLD.matcher(line);
    Matcher entry = ENTRY.matcher(line);
    if (threshold.matches()) {
      double score = Double.parseDouble(threshold.group(2).replace(',', '.'));
      Double earlier = thresholds.put(Verdict.valueOf(upper(threshold.group(1))), score);
      if (score <= 0 || score > 1) {
        throw new IOException(
            place + ": " + threshold.group(1) + " needs a score above 0 and at most 1");
      }
      if (earlier != null && earlier != score) {
        throw new IOException(place + ": " + threshold.group(1) + " is already set to " + earlier);
      }
    } else if (entry.matches()) {
      Listing listing =
          new Listing(
              Listing.Action.valueOf(upper(entry.group(1))),
              Listing.Key.valueOf(upper(entry.group(2)).replace("-", "")),
              entry.group(3).replace(":", "").toLowerCase(Locale.ROOT),
              Objects.toString(entry.group(4), "").replaceFirst("^#\\s*", ""));
      if (STARTS_WITH_HASH.matcher(listing.reason()).lookingAt()) {
        throw new IOException(
            place + " has a second hash where the reason belongs; give each its own line");
      }
      entries.putIfAbsent(
          new Policy.Match(listing.action(), listing.key(), listing.value()), listing);
    } else if (line.indexOf('\0') >= 0) {
      throw new IOException("it is not UTF-8 text; save it as that");
    } else if (!line.isEmpty() && !line.startsWith("#")) {
      throw new IOException(
          place
              + " is neither \"block|review|monitor SCORE\" nor \"allow|deny sha256|signer HASH REASON\", with 64 hexadecimal digits; start a comment with #");
    }
  }

  private Policy toPolicy() throws IOException {
    Policy.DEFAULT.thresholds().forEach(thresholds::putIfAbsent);
    Policy policy =
        new Policy(
            thresholds,
            entries,
            entries.keySet().stream().anyMatch(match -> match.key() == Listing.Key.SIGNER));
    if (policy.threshold(Verdict.REVIEW) > policy.threshold(Verdict.BLOCK)) {
      throw new IOException(
          "review, "
              + policy.threshold(Verdict.REVIEW)
              + ", must not be above block, "
              + policy.threshold(Verdict.BLOCK));
    }
    return policy;
  }

  private static String upper(String word) {
    return word.toUpperCase(Locale.ROOT);
  }
}
