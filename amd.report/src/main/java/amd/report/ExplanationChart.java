package amd.report;

import amd.api.scan.Explanation;
import amd.api.scan.Explanation.Attribution;
import amd.api.scan.Explanation.Weight;
import amd.api.stage.Detail;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** An explanation for the terminal: a short bar chart, and a line for each further view. */
final class ExplanationChart {
  private static final int MAX_BARS = 6;
  private static final int MAX_IN_LINE = 4;
  private static final int BAR_WIDTH = 12;

  /** The least weight that fills a bar, so that small weights look small. */
  private static final double FULL_BAR = 0.25;

  /** A weight below this would be printed as 0.00. */
  private static final double VISIBLE = 0.005;

  private ExplanationChart() {}

  /** Takes the roles in the order of the report. */
  static List<String> lines(Explanation explanation, List<String> roles) {
    List<String> lines = new ArrayList<>();
    Attribution evidence = explanation.score();
    List<Weight> shown = largest(evidence, MAX_BARS);
    double scale =
        BAR_WIDTH
            / shown.stream()
                .mapToDouble(weight -> Math.abs(weight.weight()))
                .reduce(FULL_BAR, Math::max);
    lines.add(
        bar(evidence.baseline(), 0, "for an app that asks for nothing and does nothing")
            .replaceFirst("\\+", " "));
    for (Weight weight : shown) {
      List<String> callers = explanation.callers().getOrDefault(weight.name(), List.of());
      lines.add(
          bar(
              weight.weight(),
              scale,
              PlainWords.of(weight.name()) + (callers.isEmpty() ? "" : ", in " + callers.get(0))));
    }
    double rest =
        evidence.weights().stream()
            .filter(weight -> !shown.contains(weight))
            .mapToDouble(Weight::weight)
            .sum();
    if (Math.abs(rest) >= VISIBLE) {
      lines.add(bar(rest, scale, "smaller things together"));
    }
    addLine(lines, "by stage", Optional.of(explanation.byRoles()));
    for (String role : roles) {
      Explanation.OfStage stage = explanation.stages().get(role);
      if (stage != null) {
        addLine(lines, role + ", by call", stage.calls());
        addLine(lines, role + ", by steps", stage.steps());
        Detail.first(Detail.Decision.class, stage.details())
            .ifPresent(decision -> lines.add(role + ": " + describe(decision)));
      }
    }
    return lines;
  }

  private static List<Weight> largest(Attribution attribution, int count) {
    return attribution.weights().stream()
        .filter(weight -> Math.abs(weight.weight()) >= VISIBLE)
        .sorted(Comparator.comparingDouble(weight -> -Math.abs(weight.weight())))
        .limit(count)
        .sorted(Comparator.comparingDouble(weight -> -weight.weight()))
        .toList();
  }

  private static String bar(double weight, double scale, String words) {
    int length = (int) Math.min(BAR_WIDTH, Math.ceil(Math.abs(weight) * scale));
    return String.format(
        Locale.ROOT,
        "%+.2f %-" + BAR_WIDTH + "s %s",
        weight,
        (weight > 0 ? "#" : "-").repeat(length),
        words);
  }

  private static void addLine(List<String> lines, String title, Optional<Attribution> attribution) {
    attribution.ifPresent(
        parts ->
            lines.add(
                String.format(Locale.ROOT, "%s, from %.2f: ", title, parts.baseline())
                    + Optional.of(
                            largest(parts, MAX_IN_LINE).stream()
                                .map(
                                    weight ->
                                        String.format(
                                            Locale.ROOT,
                                            "%s %+.2f",
                                            weight.name(),
                                            weight.weight()))
                                .collect(Collectors.joining(", ")))
                        .filter(text -> !text.isEmpty())
                        .orElse("no change")));
  }

  private static String describe(Detail.Decision decision) {
    List<String> found =
        decision.path().stream()
            .filter(Detail.Decision.Question::answer)
            .map(ExplanationChart::describe)
            .toList();
    int apps = decision.neighbours().stream().mapToInt(Detail.Decision.Neighbour::apps).sum();
    double malware =
        decision.neighbours().stream().mapToDouble(near -> near.apps() * near.malwareShare()).sum();
    return "of "
        + decision.path().size()
        + " questions, yes to "
        + (found.isEmpty() ? "none" : String.join(", ", found))
        + "; such apps are "
        + Math.round(100 * decision.malwareShare())
        + "% malware"
        + (apps == 0
            ? ""
            : ", and the nearest " + apps + " are " + Math.round(100 * malware / apps) + "%");
  }

  private static String describe(Detail.Decision.Question question) {
    return PlainWords.shortName(question.feature())
        + (question.threshold().isPresent()
            ? String.format(Locale.ROOT, " > %.4g", question.threshold().getAsDouble())
            : "");
  }
}
