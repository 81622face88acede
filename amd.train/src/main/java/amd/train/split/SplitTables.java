package amd.train.split;

import amd.api.sample.Input;
import amd.model.feature.FeatureGroup;
import amd.train.data.CallColumns;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import amd.train.data.ListedCalls;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Writes a split as {@code PART-N.csv.gz}, with N the position of the source from 1, so that other
 * tools can learn from the very same rows. Recordings on their own are listed by their paths.
 */
public final class SplitTables {
  private final List<String> features;
  private final Map<String, Integer> positions = new HashMap<>();

  /** The columns of text that follow the label, each with what gives its cell. */
  private final Map<String, Function<Member, String>> texts = new TreeMap<>();

  private SplitTables(Set<String> features) {
    this.features = features.stream().sorted().toList();
    this.features.forEach(feature -> positions.put(feature, positions.size()));
  }

  /** Writes each split in a folder that is named by its title, as {@code fold-1} is. */
  public static void write(Corpus corpus, Plan plan, Path folder) throws IOException {
    for (Plan.Titled run : plan.splits()) {
      write(corpus, run.split(), folder.resolve(run.title().replaceAll("[^\\p{L}\\p{N}]+", "-")));
    }
  }

  /** Writes three tables for each source. */
  public static void write(Corpus corpus, Split split, Path folder) throws IOException {
    Files.createDirectories(folder);
    Set<String> columns = new HashSet<>(corpus.features());
    corpus.members().forEach(row -> columns.addAll(CallColumns.of(row.input()).keySet()));
    SplitTables tables = new SplitTables(columns);
    if (corpus.members().stream().anyMatch(row -> row.family().isPresent())) {
      tables.texts.put("family", row -> row.family().orElse(""));
    }
    if (corpus.members().stream()
        .anyMatch(
            row ->
                row.input().kind() == Input.Kind.FACTS && !ListedCalls.of(row.input()).isEmpty())) {
      tables.texts.put(ListedCalls.HEADER, row -> String.join(" ", ListedCalls.of(row.input())));
    }
    Map<String, List<Member>> parts =
        Map.of(
            "training", split.training(), "validation", split.validation(), "test", split.test());
    for (Map.Entry<String, List<Member>> part : parts.entrySet()) {
      for (int source = 0; source < corpus.sourceNames().size(); source++) {
        tables.write(
            folder.resolve(part.getKey() + "-" + (source + 1) + ".csv.gz"),
            part.getValue(),
            source);
      }
    }
  }

  /**
   * Every header starts with its group's name, and a path is absolute, so neither can be a formula.
   */
  private void write(Path file, List<Member> rows, int source) throws IOException {
    try (CsvWriter csv =
        CsvWriter.builder().build(new GZIPOutputStream(Files.newOutputStream(file)))) {
      csv.writeRecord(
          Stream.of(listsPaths() ? List.of("path") : features, List.of("label"), texts.keySet())
              .flatMap(Collection::stream)
              .toList());
      rows.stream()
          .filter(row -> row.source() == source)
          .forEach(
              row ->
                  csv.writeRecord(Stream.concat(Stream.of(cells(row)), textCells(row)).toList()));
    }
  }

  private boolean listsPaths() {
    return features.isEmpty() && !texts.containsKey(ListedCalls.HEADER);
  }

  /** A spreadsheet would run a cell that starts with a sign, and starts one after a semicolon. */
  private Stream<String> textCells(Member row) {
    return texts.values().stream()
        .map(text -> text.apply(row).replaceAll("(?<=^|;)(?=[\\s\"]*+[-=+@])", "'"));
  }

  private String[] cells(Member row) {
    String label = row.malware() ? "malware" : "benign";
    if (listsPaths()) {
      return new String[] {Path.of(row.input().name()).toAbsolutePath().toString(), label};
    }
    String[] cells = new String[features.size() + 1];
    Arrays.setAll(
        cells,
        i ->
            i < features.size() && !row.hasTrace() && features.get(i).startsWith(CallColumns.PREFIX)
                ? "?"
                : "0");
    for (FeatureGroup group : FeatureGroup.values()) {
      group.read(row.input(), (name, value) -> put(cells, group.qualify(name), value));
    }
    CallColumns.of(row.input()).forEach((name, count) -> put(cells, name, count));
    cells[features.size()] = label;
    return cells;
  }

  private void put(String[] cells, String feature, double value) {
    Integer position = positions.get(feature);
    if (position != null) {
      cells[position] =
          Double.isNaN(value)
              ? "?"
              : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
  }
}
