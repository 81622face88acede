package amd.runtime.compare;

import amd.api.rollout.Comparison;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What each arm said of the most recent apps, and the truth where it was fed back. */
final class Outcomes {
  /** About 15 MB. An app that is labelled is kept as if it had just been scanned. */
  private static final int MAX_APPS = 100_000;

  private static final int LABEL = 2;
  private static final String UNKNOWN = "---";

  /** By SHA-256: a character for the stable arm, the candidate and the label, each 1, 0 or -. */
  final Map<String, String> apps =
      new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
          return size() > MAX_APPS;
        }
      };

  void add(Observation scan) {
    scan.report()
        .sha256()
        .ifPresent(
            sha256 -> set(sha256, scan.candidate() ? 1 : 0, scan.report().verdict().isDetection()));
  }

  void label(String sha256, boolean malware) {
    if (apps.containsKey(sha256)) {
      set(sha256, LABEL, malware);
    }
  }

  void unlabel(String sha256) {
    apps.computeIfPresent(sha256, (app, marks) -> marks.substring(0, LABEL) + "-");
  }

  boolean isDisputed(String sha256) {
    String marks = apps.getOrDefault(sha256, UNKNOWN);
    return marks.startsWith("01") || marks.startsWith("10");
  }

  private void set(String sha256, int place, boolean value) {
    char[] marks = apps.getOrDefault(sha256, UNKNOWN).toCharArray();
    marks[place] = value ? '1' : '0';
    apps.put(sha256, new String(marks));
  }

  /** Of the apps with one label that an arm scanned, those that it detected. */
  Comparison.Rate detected(boolean candidate, boolean malware) {
    List<Character> said =
        apps.values().stream()
            .filter(marks -> marks.charAt(LABEL) == (malware ? '1' : '0'))
            .map(marks -> marks.charAt(candidate ? 1 : 0))
            .filter(mark -> mark != '-')
            .toList();
    return new Comparison.Rate(Collections.frequency(said, '1'), said.size());
  }
}
