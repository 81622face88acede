package amd.train.data;

import amd.api.internal.lab.Recipe;
import amd.api.sample.Label;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A CSV file with a label column, plain, gzipped or alone in a ZIP archive. Its header is the first
 * row that names a label column, and its separator is the one under which there is such a row.
 */
final class Table implements Closeable {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int MAX_TITLE_ROWS = 20;
  private static final int MAX_EXTRA_COLUMNS_IN_LIST = 5;
  private static final List<String> LABEL_NAMES =
      List.of("class", "label", "labels", "malware", "is_malware", "target");

  /** These may name a feature too, so they count only in a table with none of the above. */
  private static final List<String> VAGUE_LABEL_NAMES = List.of("type", "malicious");

  private static final Set<String> BENIGN_CATEGORIES = Set.of("benign", "goodware", "clean");

  /** The best first, in lower case and without marks. */
  private static final List<String> DATE_NAMES =
      List.of(
          "date",
          "firstseen",
          "dexdate",
          "highestdate",
          "highestmoddate",
          "earliestmoddate",
          "yearmonth",
          "year");

  private static final List<String> FAMILY_NAMES = List.of("family", "malfamily");

  private static final Set<String> MISSING =
      Set.of("", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none");

  private final CsvReader<CsvRecord> csv;
  private final Iterator<CsvRecord> records;
  private final List<String> header;
  private final char separator;
  private final int labelColumn;
  private final OptionalInt dateColumn;
  private final OptionalInt familyColumn;
  private final Optional<Set<String>> benignCategories;
  private int unlabelled;

  /** Takes the rows. */
  interface RowVisitor {
    void visit(CsvRecord cells, Label label) throws IOException;
  }

  private Table(
      CsvReader<CsvRecord> csv,
      Iterator<CsvRecord> records,
      List<String> header,
      char separator,
      int labelColumn,
      Recipe.Categories categories) {
    benignCategories =
        Optional.of(categories)
            .filter(given -> !given.equals(Recipe.Categories.NONE))
            .map(
                given ->
                    Stream.concat(BENIGN_CATEGORIES.stream(), given.benign().stream())
                        .map(name -> category(name).toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()));
    this.csv = csv;
    this.records = records;
    this.header = header;
    this.separator = separator;
    this.labelColumn = labelColumn;
    List<String> plain = header.stream().map(ColumnNames::letters).toList();
    dateColumn = DATE_NAMES.stream().mapToInt(plain::indexOf).filter(i -> i >= 0).findFirst();
    familyColumn = FAMILY_NAMES.stream().mapToInt(plain::indexOf).filter(i -> i >= 0).findFirst();
  }

  static Table open(Path file, Recipe.Categories categories) throws IOException {
    for (char separator : SEPARATORS) {
      CsvReader<CsvRecord> csv =
          CsvReader.builder()
              .fieldSeparator(separator)
              .detectBomHeader(true)
              .trimWhitespacesAroundQuotes(true)
              .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
              .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
              .ofCsvRecord(Unpacking.open(file));
      try {
        Optional<Table> table = findHeader(csv, separator, categories);
        if (table.isPresent()) {
          return table.get();
        }
      } catch (IOException | RuntimeException e) {
        csv.close();
        throw new IOException(describe(e), e);
      }
      csv.close();
    }
    throw new IOException(
        categories
            .column()
            .map(name -> "it has no column " + name)
            .orElse(
                "it has no label column with one of the names "
                    + String.join(", ", LABEL_NAMES)
                    + "; name a column of families with --categories"));
  }

  private static Optional<Table> findHeader(
      CsvReader<CsvRecord> csv, char separator, Recipe.Categories categories) throws IOException {
    Iterator<CsvRecord> records = csv.iterator();
    for (int i = 0; i <= MAX_TITLE_ROWS && records.hasNext(); i++) {
      List<String> names = records.next().getFields().stream().map(Table::trim).toList();
      List<String> labels =
          among(
              names,
              categories
                  .column()
                  .map(name -> List.of(trim(name).toLowerCase(Locale.ROOT)))
                  .orElse(among(names, LABEL_NAMES).isEmpty() ? VAGUE_LABEL_NAMES : LABEL_NAMES));
      if (labels.size() > 1) {
        throw new IOException(
            "any of the columns " + labels + " could be the label; rename all but one");
      }
      if (labels.size() == 1 && names.stream().filter(name -> !name.isEmpty()).count() > 1) {
        return Optional.of(
            new Table(csv, records, names, separator, names.indexOf(labels.get(0)), categories));
      }
    }
    return Optional.empty();
  }

  private static List<String> among(List<String> headers, List<String> wanted) {
    return headers.stream().filter(name -> wanted.contains(name.toLowerCase(Locale.ROOT))).toList();
  }

  /** A cell without the space around it, of which spreadsheets also write the no-break kind. */
  static String trim(String cell) {
    return cell.replace('\u00a0', ' ').strip();
  }

  static boolean isMissing(String trimmed) {
    return MISSING.contains(trimmed.toLowerCase(Locale.ROOT));
  }

  List<String> header() {
    return header;
  }

  char separator() {
    return separator;
  }

  int labelColumn() {
    return labelColumn;
  }

  Tags tags(CsvRecord cells) {
    return new Tags(
        text(cells, dateColumn),
        benignCategories.isPresent()
            ? category(cells.getField(labelColumn))
            : text(cells, familyColumn));
  }

  /** A spreadsheet may write the category 5 as 5.0, and a person a word with a full stop. */
  private static String category(String cell) {
    return trim(cell).replaceFirst("(?<=\\d)[.,]0+$|\\.$", "");
  }

  private Optional<Label> label(String text) {
    if (benignCategories.isEmpty()) {
      return Label.parse(text);
    }
    boolean benign = benignCategories.get().contains(category(text).toLowerCase(Locale.ROOT));
    return !benign && (isMissing(text) || text.equals(header.get(labelColumn)))
        ? Optional.empty()
        : Optional.of(new Label(!benign));
  }

  private static String text(CsvRecord cells, OptionalInt column) {
    String cell = column.isPresent() ? trim(cells.getField(column.getAsInt())) : "";
    return isMissing(cell) ? "" : cell;
  }

  /** The column of paths, if this is a list of apps and not a table that also names its files. */
  OptionalInt pathColumn() {
    long others = header.stream().filter(name -> !ColumnNames.isNoFeature(name)).count() - 1;
    return others > MAX_EXTRA_COLUMNS_IN_LIST
        ? OptionalInt.empty()
        : IntStream.range(0, header.size())
            .filter(i -> header.get(i).equalsIgnoreCase("path"))
            .findFirst();
  }

  /** Visits each row that has a label. Empty rows and repeats of the header are passed over. */
  void forEachRow(RowVisitor visitor) throws IOException {
    int needed =
        IntStream.range(0, header.size()).filter(i -> !header.get(i).isEmpty()).max().orElseThrow()
            + 1;
    try {
      while (records.hasNext()) {
        CsvRecord cells = records.next();
        if (!isBlank(cells, 0)) {
          if (cells.getFieldCount() < needed || !isBlank(cells, header.size())) {
            throw new IOException(
                "line "
                    + cells.getStartingLineNumber()
                    + " has "
                    + cells.getFieldCount()
                    + " cells, and the header has "
                    + header.size());
          }
          visit(cells, visitor);
        }
      }
    } catch (CsvParseException | UncheckedIOException e) {
      throw new IOException(describe(e), e);
    }
  }

  private void visit(CsvRecord cells, RowVisitor visitor) throws IOException {
    String text = trim(cells.getField(labelColumn));
    Optional<Label> label = label(text);
    if (label.isPresent()) {
      visitor.visit(cells, label.get());
    } else if (isMissing(text)) {
      unlabelled++;
    } else if (!text.equals(header.get(labelColumn))) {
      throw new IOException(
          "line "
              + cells.getStartingLineNumber()
              + " has the label \""
              + text
              + "\"; use malware and benign, 1 and 0, or S and B; for categories, name the benign one with --benign");
    }
  }

  private static boolean isBlank(CsvRecord cells, int from) {
    return IntStream.range(from, cells.getFieldCount())
        .allMatch(i -> trim(cells.getField(i)).isEmpty());
  }

  private static String describe(Exception failure) {
    Throwable cause = failure.getCause();
    return failure.getMessage() + (cause == null ? "" : ": " + cause.getMessage());
  }

  /** What the rows that were read call for. */
  List<String> notes() {
    return unlabelled == 0
        ? List.of()
        : List.of("left out " + unlabelled + " rows without a label");
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }
}
