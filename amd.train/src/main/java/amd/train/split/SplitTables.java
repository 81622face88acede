package amd.train.split;

import amd.model.feature.FeatureGroup;
import amd.train.data.CallColumns;
import amd.train.data.Corpus;
import amd.train.data.Corpus.Member;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Writes a split as {@code PART-N.csv.gz}, with N the position of the source from 1, so that other
 * tools can learn from the very same rows. Recordings on their own are listed by their paths.
 */
public final class SplitTables {
  private final List<String> features;
  private final Map<String, Integer> positions = new HashMap<>();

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
   * Every header starts with its group's name, and a path is absolute, so no cell can be a
   * spreadsheet's formula.
   */
  private void write(Path file, List<Member> rows, int source) throws IOException {
    try (CsvWriter csv =
        CsvWriter.builder().build(new GZIPOutputStream(Files.newOutputStream(file)))) {
      csv.writeRecord(
          Stream.concat(
                  features.isEmpty() ? Stream.of("path") : features.stream(), Stream.of("label"))
              .toList());
      rows.stream()
          .filter(row -> row.source() == source)
          .forEach(row -> csv.writeRecord(cells(row)));
    }
  }

  private String[] cells(Member row) {
    String label = row.malware() ? "malware" : "benign";
    if (features.isEmpty()) {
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
