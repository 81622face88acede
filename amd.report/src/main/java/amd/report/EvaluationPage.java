package amd.report;

import static java.util.Objects.requireNonNull;

import amd.api.internal.lab.Curves;
import amd.api.internal.lab.Evaluation;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.xml.stream.XMLStreamException;

/** An evaluation as one HTML file, with no script and nothing to fetch. */
public final class EvaluationPage {
  private static final String STYLE =
      """
      :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
      body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem }
      table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
      th, td { padding: .2rem .8rem; border-bottom: 1px solid #8884; text-align: right }
      tr :first-child { text-align: left; padding-left: 0 }
      section { display: grid; grid-template-columns: repeat(auto-fit, minmax(24rem, 1fr)); gap: 2rem }
      figure { margin: 0 } figcaption { font-weight: 600 }
      figure span { border-left: 1rem solid; padding-left: .3rem; margin-right: 1rem }
      line { stroke: #8886 } polyline { fill: none; stroke-width: 2 }
      text { fill: currentColor; font-size: 12px }
      """
          .replace('\n', ' ');

  private final Markup page;
  private final Evaluation evaluation;

  private EvaluationPage(Markup page, Evaluation evaluation) {
    this.page = page;
    this.evaluation = evaluation;
  }

  /** The whole document. */
  public static String of(Evaluation evaluation) {
    StringWriter text = new StringWriter().append("<!DOCTYPE html>\n");
    try {
      new EvaluationPage(new Markup(text), evaluation).write();
    } catch (XMLStreamException e) {
      throw new AssertionError("a string can always be written", e);
    }
    return text.toString();
  }

  private void write() throws XMLStreamException {
    page.element(
        "html",
        () -> {
          page.element(
              "head",
              () -> {
                page.empty("meta", "charset", "utf-8");
                page.empty("meta", "name", "viewport", "content", "width=device-width");
                page.text("title", "AMD evaluation");
                page.text("style", STYLE);
              });
          page.element("body", this::writeBody);
        },
        "lang",
        "en");
  }

  private void writeBody() throws XMLStreamException {
    page.text("h1", "Evaluation on " + String.join(", ", evaluation.sources().keySet()));
    page.text("p", evaluation.method());
    writeParagraphs(Remarks.on(evaluation));
    writeFigures("All " + evaluation.rows() + " rows", evaluation.overall());
    if (!evaluation.curves().isEmpty()) {
      page.element("section", this::writeCharts);
      writeConfusion();
    }
    if (!evaluation.ablation().isEmpty()) {
      page.text("h2", "What each stage adds");
      writeTable(MetricTable.brief("the pipeline without", evaluation.ablation()));
    }
    if (!evaluation.runs().isEmpty()) {
      page.text("h2", "Each run");
      writeTable(MetricTable.brief("the pipeline", evaluation.runs()));
    }
    if (evaluation.sources().size() > 1) {
      for (Map.Entry<String, Evaluation.Figures> source : evaluation.sources().entrySet()) {
        writeFigures(source.getKey(), source.getValue());
      }
    }
  }

  private void writeCharts() throws XMLStreamException {
    Chart.Axis alarms =
        new Chart.Axis("share of false alarms", List.of(0.0001, 0.001, 0.01, 0.1, 1.0), true);
    new Chart("ROC", alarms, Chart.Axis.unit("recall"), lines(Curves::roc)).write(page, false);
    new Chart(
            "Precision and recall",
            Chart.Axis.unit("recall"),
            Chart.Axis.unit("precision"),
            lines(Curves::precisionRecall))
        .write(page, false);
    new Chart(
            "Calibration",
            Chart.Axis.unit("score"),
            Chart.Axis.unit("share of malware"),
            lines(Curves::calibration))
        .write(page, true);
    List<Curves.Point> learnt =
        evaluation.learning().values().stream().flatMap(List::stream).toList();
    List<Double> sizes = learnt.stream().map(Curves.Point::x).distinct().sorted().toList();
    if (sizes.size() > 1) {
      double lowest = learnt.stream().mapToDouble(Curves.Point::y).min().orElseThrow();
      new Chart(
              "Learning curve of the first run",
              new Chart.Axis("training rows", sizes, true),
              Chart.Axis.from("AUC on the test rows", lowest),
              evaluation.learning())
          .write(page, false);
    }
  }

  private Map<String, List<Curves.Point>> lines(Function<Curves, List<Curves.Point>> curve) {
    Map<String, List<Curves.Point>> lines = new LinkedHashMap<>();
    evaluation.curves().forEach((role, curves) -> lines.put(role, curve.apply(curves)));
    return lines;
  }

  private void writeConfusion() throws XMLStreamException {
    Curves.Confusion counts =
        requireNonNull(evaluation.curves().get(Evaluation.Figures.PIPELINE)).confusion();
    page.text("h2", "The pipeline's confusion matrix, over all runs");
    writeTable(
        List.of(
            List.of("", "0.5 or more", "below 0.5"),
            List.of("malware", Long.toString(counts.caught()), Long.toString(counts.missed())),
            List.of(
                "benign", Long.toString(counts.falseAlarms()), Long.toString(counts.passed()))));
  }

  private void writeFigures(String title, Evaluation.Figures figures) throws XMLStreamException {
    page.text("h2", title + ", " + figures.tested() + " tested");
    if (!figures.results().isEmpty()) {
      writeTable(MetricTable.byMetric(figures.results()));
    }
    writeParagraphs(Remarks.on(figures));
  }

  private void writeParagraphs(List<String> paragraphs) throws XMLStreamException {
    for (String paragraph : paragraphs) {
      page.text("p", paragraph);
    }
  }

  private void writeTable(List<List<String>> rows) throws XMLStreamException {
    page.element(
        "table",
        () -> {
          for (int i = 0; i < rows.size(); i++) {
            List<String> row = rows.get(i);
            String tag = i == 0 ? "th" : "td";
            page.element(
                "tr",
                () -> {
                  for (String cell : row) {
                    page.text(tag, cell);
                  }
                });
          }
        });
  }
}
