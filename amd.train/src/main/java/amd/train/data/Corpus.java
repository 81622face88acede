package amd.train.data;

import amd.api.sample.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rows of all sources. Only the features that every source observes count, or a model would
 * learn which source a row came from.
 *
 * @param sourceNames short where the files' names differ, in the order given
 */
public record Corpus(
    List<Member> members, List<String> sourceNames, Set<String> features, List<String> notes) {

  /**
   * A row in a corpus.
   *
   * @param source the position of its source
   * @param fingerprint a hash of its features that count
   */
  public record Member(Input input, boolean malware, int source, long fingerprint) {
    /** A number from 0 for each class of each source. */
    public int stratum() {
      return 2 * source + (malware ? 1 : 0);
    }
  }

  /** Joins sources. */
  public static Corpus of(List<Source> sources) {
    Fingerprints fingerprints =
        new Fingerprints(
            feature -> sources.stream().allMatch(source -> source.observes().test(feature)));
    List<String> names =
        sources.stream().map(source -> String.valueOf(source.path().getFileName())).toList();
    if (Set.copyOf(names).size() < names.size()) {
      names = sources.stream().map(source -> source.path().toString()).toList();
    }
    List<Member> members = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      for (Row row : sources.get(i).rows()) {
        members.add(new Member(row.input(), row.malware(), i, fingerprints.of(row.input())));
      }
      for (String note : sources.get(i).notes()) {
        notes.add(names.get(i) + ": " + note);
      }
    }
    return new Corpus(members, names, fingerprints.features(), notes);
  }

  /** This corpus without the apps that could not be read, which teach nothing. */
  public Corpus readable() {
    return new Corpus(
        members.stream().filter(row -> row.input().problems().isEmpty()).toList(),
        sourceNames,
        features,
        notes);
  }

  /** This corpus with only the first row of each set of features and label. */
  public Corpus withoutDuplicates() {
    Set<Map.Entry<Long, Boolean>> seen = new HashSet<>();
    List<Member> first =
        members.stream()
            .filter(row -> seen.add(Map.entry(row.fingerprint(), row.malware())))
            .toList();
    return new Corpus(first, sourceNames, features, notes);
  }
}
