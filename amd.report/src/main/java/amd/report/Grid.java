package amd.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table whose columns are as wide as their content. */
final class Grid {
  private final List<List<String>> rows = new ArrayList<>();

  Grid(String... header) {
    add(header);
  }

  /** Takes the rows, with the header first. */
  static String of(List<List<String>> rows) {
    Grid grid = new Grid(rows.get(0).toArray(String[]::new));
    rows.stream().skip(1).forEach(row -> grid.add(row.toArray(String[]::new)));
    return grid.toString();
  }

  void add(String... cells) {
    rows.add(Stream.of(cells).map(Terminal::plain).toList());
  }

  @Override
  public String toString() {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths,
        column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow());
    return rows.stream()
        .map(row -> line(row, widths))
        .collect(Collectors.joining(System.lineSeparator()));
  }

  private static String line(List<String> row, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(column -> row.get(column) + " ".repeat(widths[column] - row.get(column).length()))
        .collect(Collectors.joining("  "))
        .stripTrailing();
  }
}
