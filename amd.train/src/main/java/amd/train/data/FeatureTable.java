package amd.train.data;

import static java.util.Objects.requireNonNull;

import amd.api.internal.Platform;
import amd.api.internal.SystemCalls;
import amd.api.sample.ApiCalls;
import amd.api.sample.Columns;
import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Trace;
import amd.model.feature.FeatureGroup;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Turns a table's rows into the facets that an app with those features would have. */
final class FeatureTable {
  private static final int MAX_NAMES_IN_NOTE = 12;

  private final Table table;
  private final CallColumns calls;
  private final ListedCalls listed = new ListedCalls();
  private int listingRows;
  private final List<Column> columns = new ArrayList<>();
  private final Set<FeatureGroup> groups = EnumSet.noneOf(FeatureGroup.class);
  private final List<String> leftOut = new ArrayList<>();

  private static final class Column {
    final int index;
    final FeatureGroup group;
    final String name;
    final Optional<String> call;
    final boolean mayList;
    int texts;
    int missing;
    String firstText = "";

    Column(int index, String feature, Optional<String> call) {
      this.call = call;
      this.index = index;
      group = FeatureGroup.of(feature).orElseThrow();
      name = group.unqualify(feature);
      mayList = group == FeatureGroup.COLUMN && ListedCalls.mayBeIn(name);
    }
  }

  FeatureTable(Table table, Platform platform, SystemCalls callNames) throws IOException {
    this.table = table;

    List<String> features = new ColumnNames(platform).features(table.header());
    calls = new CallColumns(features, callNames);
    for (int i = 0; i < features.size(); i++) {
      String header = table.header().get(i);
      if (ColumnNames.isComputed(header)) {
        throw new IOException(
            "the feature " + header + " cannot be read from a table; give the apps or their facts");
      }
      if (ColumnNames.isNoFeature(header)) {
        if (!header.isEmpty() && i != table.labelColumn()) {
          leftOut.add(header);
        }
      } else if (i != table.labelColumn()) {
        columns.add(new Column(i, features.get(i), calls.call(i)));
      }
    }
    columns.stream()
        .filter(column -> column.call.isEmpty())
        .forEach(column -> groups.add(column.group));
  }

  Source read(Path path, Set<String> kept) throws IOException {
    List<Row> rows = new ArrayList<>();
    table.forEachRow(
        (cells, label) ->
            rows.add(
                new Row(
                    toInput(path.getFileName() + ":" + cells.getStartingLineNumber(), cells),
                    label.malware(),
                    table.tags(cells))));
    Set<String> leaks = new HashSet<>(Leaks.find(rows));
    kept.forEach(name -> leaks.remove(name.strip().toLowerCase(Locale.ROOT)));
    List<String> notes = new ArrayList<>(table.notes());

    Set<String> observed = new HashSet<>();
    boolean lists = 2 * listingRows > rows.size();
    columns.removeIf(column -> lists && column.mayList);
    for (Column column : columns) {
      String header = table.header().get(column.index);
      if (column.texts == 0 && column.group == FeatureGroup.COLUMN && leaks.contains(column.name)) {
        notes.add(
            "refused the column "
                + header
                + ", which tells the label on its own; name it in --keep if it is a real feature");
      } else if (column.texts == 0) {
        observed.add(column.group.qualify(column.name));
      } else if (column.group == FeatureGroup.COLUMN
          && 2 * column.texts > rows.size() - column.missing) {
        leftOut.add(header);
      } else {
        throw new IOException(
            column.firstText + "; write a plain number such as 1234.5, or ? if it is missing");
      }
    }
    if (!leftOut.isEmpty()) {
      String names = leftOut.stream().limit(MAX_NAMES_IN_NOTE).collect(Collectors.joining(", "));
      notes.add(
          "left out columns that are text, identify the app or give its label away: "
              + names
              + (leftOut.size() > MAX_NAMES_IN_NOTE
                  ? " and " + (leftOut.size() - MAX_NAMES_IN_NOTE) + " more"
                  : ""));
    }
    return new Source(path, rows, observed::contains, !calls.isEmpty() || lists, notes);
  }

  private Input toInput(String name, CsvRecord cells) throws IOException {
    Map<FeatureGroup, Map<String, Double>> values = new EnumMap<>(FeatureGroup.class);
    groups.forEach(group -> values.put(group, new HashMap<>()));
    Map<String, Double> counts = new TreeMap<>();
    boolean recorded = false;
    List<String> names = new ArrayList<>();
    for (Column column : columns) {
      String cell = cells.getField(column.index);
      double value = cell.equals("0") ? 0 : cell.equals("1") ? 1 : parse(column, cells);
      if (column.mayList && Double.isNaN(value) && !Table.isMissing(Table.trim(cell))) {
        names.add(Table.trim(cell));
      } else if (column.call.isPresent()) {
        recorded |= !Double.isNaN(value);
        if (value > 0) {
          counts.merge(column.call.get(), value, Double::sum);
        }
      } else if (column.group == FeatureGroup.COLUMN ? value != 0 : value > 0) {
        // A set of names cannot say "perhaps", so a missing flag counts as absent.
        requireNonNull(values.get(column.group)).merge(column.name, value, Math::max);
      }
    }
    if (!names.isEmpty() && !recorded) {
      listingRows++;
      requireNonNull(values.get(FeatureGroup.COLUMN)).keySet().removeIf(ListedCalls::mayBeIn);
      return toInput(name, values).with(Trace.class, listed.toTrace(names));
    }
    Input input = toInput(name, values);
    return recorded ? input.with(Trace.class, calls.toTrace(counts)) : input;
  }

  /** Facts with the given features, of which only these groups were observed. */
  static Input toInput(String name, Map<FeatureGroup, Map<String, Double>> values) {
    Function<FeatureGroup, Optional<Set<String>>> flags =
        group -> Optional.ofNullable(values.get(group)).map(Map::keySet);
    List<Object> facets = new ArrayList<>();
    facets.add(
        Manifest.of(
            flags.apply(FeatureGroup.PERMISSION),
            flags.apply(FeatureGroup.ACTION),
            flags.apply(FeatureGroup.CATEGORY)));
    flags.apply(FeatureGroup.API).map(ApiCalls::new).ifPresent(facets::add);
    Optional.ofNullable(values.get(FeatureGroup.COLUMN)).map(Columns::new).ifPresent(facets::add);
    return Input.facts(name, facets);
  }

  /** A cell's number, or NaN if it is missing or is text. */
  private double parse(Column column, CsvRecord cells) throws IOException {
    String cell = Table.trim(cells.getField(column.index));
    if (Table.isMissing(cell)) {
      column.missing++;
      return Double.NaN;
    }
    if (Numbers.isAmbiguous(cell, table.separator())) {
      throw new IOException(
          place(column, cells)
              + ", which may be thousands or a fraction; write it without thousands marks, or with another decimal");
    }
    OptionalDouble number = Numbers.parse(cell);
    if (number.isEmpty()) {
      column.firstText = column.texts == 0 ? place(column, cells) : column.firstText;
      column.texts++;
    }
    return number.orElse(Double.NaN);
  }

  private String place(Column column, CsvRecord cells) {
    return "line "
        + cells.getStartingLineNumber()
        + " has \""
        + cells.getField(column.index)
        + "\" in the column "
        + table.header().get(column.index);
  }
}
