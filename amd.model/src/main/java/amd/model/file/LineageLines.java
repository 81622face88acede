package amd.model.file;

import amd.api.stage.Lineage;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Lineage} among the lines of a model's provenance. */
public final class LineageLines {
  private static final String TRAINING = "training: ";
  private static final String KNOWN = "known: ";
  private static final String BENIGN = "benign scores: ";
  private static final String MALWARE = "malware scores: ";

  private LineageLines() {}

  /** The lines that state a lineage. */
  public static List<String> of(Lineage lineage) {
    return List.of(
        TRAINING + lineage.training(),
        KNOWN + join(new TreeSet<>(lineage.known())),
        BENIGN + join(lineage.benignScores()),
        MALWARE + join(lineage.malwareScores()));
  }

  static Optional<Lineage> parse(List<String> lines) {
    return words(lines, TRAINING)
        .findFirst()
        .map(
            training ->
                new Lineage(
                    training,
                    words(lines, KNOWN).collect(Collectors.toSet()),
                    words(lines, BENIGN).map(Double::valueOf).toList(),
                    words(lines, MALWARE).map(Double::valueOf).toList()));
  }

  private static String join(Collection<?> words) {
    return words.stream().map(Object::toString).collect(Collectors.joining(" "));
  }

  private static Stream<String> words(List<String> lines, String key) {
    return lines.stream()
        .filter(line -> line.startsWith(key))
        .flatMap(line -> Stream.of(line.substring(key.length()).split(" ", -1)))
        .filter(word -> !word.isEmpty());
  }
}
