package amd.report;

import amd.api.internal.lab.Evaluation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An evaluation for people. */
public final class EvaluationTable {
  private EvaluationTable() {}

  /** The figures of all rows, those of each source and run if there are several, and the notes. */
  public static String of(Evaluation evaluation) {
    List<String> blocks = new ArrayList<>(List.of(Terminal.plain(evaluation.method())));
    blocks.add(figures("All " + evaluation.rows() + " rows", evaluation.overall()));
    if (evaluation.sources().size() > 1) {
      evaluation.sources().forEach((name, figures) -> blocks.add(figures(name, figures)));
    }
    if (!evaluation.runs().isEmpty()) {
      blocks.add(Grid.of(MetricTable.brief("the pipeline in each run", evaluation.runs())));
    }
    if (!evaluation.ablation().isEmpty()) {
      blocks.add(Grid.of(MetricTable.brief("the pipeline without", evaluation.ablation())));
    }
    blocks.add(lines(Remarks.on(evaluation).stream().map(Terminal::plain)));
    return String.join(System.lineSeparator().repeat(2), blocks);
  }

  private static String figures(String title, Evaluation.Figures figures) {
    return lines(
        Stream.of(
                Stream.of(Terminal.plain(title) + ", " + figures.tested() + " tested"),
                Stream.of(figures.results())
                    .filter(results -> !results.isEmpty())
                    .map(results -> Grid.of(MetricTable.byMetric(results))),
                Remarks.on(figures).stream())
            .flatMap(Function.identity()));
  }

  private static String lines(Stream<String> lines) {
    return lines.collect(Collectors.joining(System.lineSeparator()));
  }
}
