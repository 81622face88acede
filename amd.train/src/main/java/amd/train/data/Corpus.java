package amd.train.data;

import amd.api.sample.Input;
import amd.api.sample.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rows of all sources. Only the features that every source observes count, or a model would
 * learn which source a row came from.
 *
 * @param sourceNames short where the files' names differ, in the order given
 * @param recorded whether every source has traces
 */
public record Corpus(
    List<Member> members,
    List<String> sourceNames,
    Set<String> features,
    boolean recorded,
    List<String> notes) {

  /**
   * A row in a corpus.
   *
   * @param source the position of its source
   * @param fingerprint a hash of its features that count
   */
  public record Member(Input input, boolean malware, int source, long fingerprint, Tags tags) {
    /** A number from 0 for each class of each source. */
    public int stratum() {
      return 2 * source + (malware ? 1 : 0);
    }

    /** Whether its behaviour was recorded. */
    public boolean hasTrace() {
      return input.facet(Trace.class).isPresent();
    }

    /** The family or category of malware, if the source names it. */
    public Optional<String> family() {
      return Optional.of(tags.family()).filter(name -> malware && !name.isEmpty());
    }

    /** The same row with no recorded behaviour, nor what a plugin may have made of that. */
    public Member withoutTrace() {
      Map<Class<?>, Object> facets = new HashMap<>(input.facets());
      if (facets.remove(Trace.class) != null) {
        facets.keySet().removeIf(Intake::isFromPlugin);
      }
      return new Member(
          new Input(input.name(), input.kind(), input.file(), facets, input.problems()),
          malware,
          source,
          fingerprint,
          tags);
    }
  }

  /** Joins sources. */
  public static Corpus of(List<Source> sources) {
    boolean recorded = sources.stream().allMatch(Source::recorded);
    Fingerprints fingerprints =
        new Fingerprints(
            feature -> sources.stream().allMatch(source -> source.observes().test(feature)),
            recorded);
    List<String> names =
        sources.stream().map(source -> String.valueOf(source.path().getFileName())).toList();
    if (Set.copyOf(names).size() < names.size()) {
      names = sources.stream().map(source -> source.path().toString()).toList();
    }
    List<Member> members = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      for (Row row : sources.get(i).rows()) {
        members.add(
            new Member(row.input(), row.malware(), i, fingerprints.of(row.input()), row.tags()));
      }
      for (String note : sources.get(i).notes()) {
        notes.add(names.get(i) + ": " + note);
      }
    }
    return new Corpus(members, names, fingerprints.features(), recorded, notes);
  }

  /**
   * This corpus without what must not be learnt from: unreadable apps, and traces that mark a
   * source.
   */
  public Corpus forTraining() {
    List<Member> readable =
        members.stream().filter(row -> row.input().problems().isEmpty()).toList();
    if (recorded || readable.stream().noneMatch(Member::hasTrace)) {
      return new Corpus(readable, sourceNames, features, recorded, notes);
    }
    return new Corpus(
            readable.stream().map(Member::withoutTrace).toList(),
            sourceNames,
            features,
            false,
            notes)
        .noting("left out the recorded behaviour, which not every source has");
  }

  /** Whether its rows have traces, or facets of a plugin. */
  public boolean hasMoreThanFeatures() {
    return recorded
        || members.stream()
            .anyMatch(row -> row.input().facets().keySet().stream().anyMatch(Intake::isFromPlugin));
  }

  /** Whether all its rows are malware, of several families. */
  public boolean hasOnlyFamilies() {
    return members.stream().allMatch(Member::malware)
        && members.stream().flatMap(row -> row.family().stream()).distinct().count() > 1;
  }

  /** This corpus with one more note. */
  public Corpus noting(String note) {
    return new Corpus(
        members,
        sourceNames,
        features,
        recorded,
        Stream.concat(notes.stream(), Stream.of(note)).toList());
  }

  /** This corpus with only the first row of each set of features and label. */
  public Corpus withoutDuplicates() {
    Set<Map.Entry<Long, Boolean>> seen = new HashSet<>();
    List<Member> first =
        members.stream()
            .filter(row -> seen.add(Map.entry(row.fingerprint(), row.malware())))
            .toList();
    return new Corpus(first, sourceNames, features, recorded, notes);
  }
}
