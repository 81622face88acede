package amd.report;

import amd.api.internal.lab.Curves;
import amd.api.internal.lab.Evaluation;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;

/** A line chart as inline SVG, which needs no script. */
record Chart(String title, Axis across, Axis up, Map<String, List<Curves.Point>> lines) {
  /** Okabe and Ito's colours, which people with any colour vision can tell apart. */
  private static final List<String> COLOURS =
      List.of("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#d55e00");

  private static final int LEFT = 58;
  private static final int TOP = 10;
  private static final int WIDTH = 380;
  private static final int HEIGHT = 260;

  /** An axis that runs from its first tick to its last. */
  record Axis(String label, List<Double> ticks, boolean logarithmic) {
    /** From 0 to 1. */
    static Axis unit(String label) {
      return from(label, 0);
    }

    /** From a round number at or below some value, to 1. */
    static Axis from(String label, double lowest) {
      int span =
          IntStream.of(5, 10, 25, 50)
              .filter(each -> 1 - each / 100.0 <= lowest)
              .findFirst()
              .orElse(100);
      return new Axis(
          label,
          IntStream.rangeClosed(0, 5).mapToObj(i -> (100 - span + span / 5 * i) / 100.0).toList(),
          false);
    }

    double share(double value) {
      DoubleUnaryOperator scale = logarithmic ? Math::log : DoubleUnaryOperator.identity();
      double low = scale.applyAsDouble(ticks.get(0));
      return (scale.applyAsDouble(value) - low)
          / (scale.applyAsDouble(ticks.get(ticks.size() - 1)) - low);
    }
  }

  /** Takes whether to draw the diagonal, on which a calibrated model lies. */
  void write(Markup page, boolean diagonal) throws XMLStreamException {
    page.element(
        "figure",
        () -> {
          page.text("figcaption", title);
          page.element(
              "svg",
              () -> {
                writeAxes(page);
                if (diagonal) {
                  page.empty(
                      "line",
                      "x1",
                      x(0),
                      "y1",
                      y(0),
                      "x2",
                      x(1),
                      "y2",
                      y(1),
                      "stroke-dasharray",
                      4);
                }
                for (Map.Entry<String, List<Curves.Point>> line : lines.entrySet()) {
                  String points =
                      line.getValue().stream()
                          .filter(point -> !Double.isNaN(point.y()))
                          .map(point -> x(point.x()) + "," + y(point.y()))
                          .collect(Collectors.joining(" "));
                  page.empty("polyline", "points", points, "stroke", colour(line.getKey()));
                }
              },
              "viewBox",
              "0 0 " + (LEFT + WIDTH + 24) + " " + (TOP + HEIGHT + 42),
              "role",
              "img",
              "aria-label",
              title);
          for (String name : lines.keySet()) {
            page.text("span", name, "style", "border-color:" + colour(name));
          }
        });
  }

  private void writeAxes(Markup page) throws XMLStreamException {
    for (double tick : across.ticks()) {
      page.empty("line", "x1", x(tick), "y1", TOP, "x2", x(tick), "y2", TOP + HEIGHT);
      page.text(
          "text", number(tick), "x", x(tick), "y", TOP + HEIGHT + 16, "text-anchor", "middle");
    }
    for (double tick : up.ticks()) {
      page.empty("line", "x1", LEFT, "y1", y(tick), "x2", LEFT + WIDTH, "y2", y(tick));
      page.text("text", number(tick), "x", LEFT - 6, "y", y(tick) + 4, "text-anchor", "end");
    }
    page.text(
        "text",
        across.label(),
        "x",
        LEFT + WIDTH / 2,
        "y",
        TOP + HEIGHT + 36,
        "text-anchor",
        "middle");
    page.text(
        "text",
        up.label(),
        "transform",
        "translate(14," + (TOP + HEIGHT / 2) + ") rotate(-90)",
        "text-anchor",
        "middle");
  }

  private String colour(String line) {
    return line.equals(Evaluation.Figures.PIPELINE)
        ? "currentColor"
        : COLOURS.get(List.copyOf(lines.keySet()).indexOf(line) % COLOURS.size());
  }

  private long x(double value) {
    return Math.round(LEFT + WIDTH * across.share(value));
  }

  private long y(double value) {
    return Math.round(TOP + HEIGHT * (1 - up.share(value)));
  }

  private static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
