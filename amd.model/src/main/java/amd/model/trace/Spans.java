package amd.model.trace;

import amd.api.stage.Detail;
import amd.api.stage.Moment;
import java.util.ArrayList;
import java.util.List;

/** Collects a timeline of bounded size. When it is full, each two neighbours become one. */
final class Spans {
  /** Ten minutes of steps. */
  private static final int MAX_SPANS = 1000;

  private final List<Detail.Timeline.Span> window = new ArrayList<>();
  private final List<Detail.Timeline.Span> spans = new ArrayList<>();
  private double windowOdds;
  private long stepsPerSpan = 1;
  private long steps;

  void add(Moment moment, Reading.Glance glance) {
    window.add(new Detail.Timeline.Span(moment, glance.attention()));
    windowOdds = Math.exp(glance.logOdds());
    if (glance.endsWindow()) {
      endWindow();
    }
  }

  /** The spans, with their attention as shares. */
  List<Detail.Timeline.Span> finish() {
    endWindow();
    return scaled(spans, 1);
  }

  /** A window's attention counts by its odds of malware, since the most suspicious one decides. */
  private void endWindow() {
    for (Detail.Timeline.Span step : scaled(window, windowOdds)) {
      if (steps % stepsPerSpan == 0 && spans.size() == MAX_SPANS) {
        halve();
      }
      if (steps % stepsPerSpan == 0) {
        spans.add(step);
      } else {
        spans.set(spans.size() - 1, join(spans.get(spans.size() - 1), step));
      }
      steps++;
    }
    window.clear();
  }

  private void halve() {
    for (int i = 0; i < MAX_SPANS / 2; i++) {
      spans.set(i, join(spans.get(2 * i), spans.get(2 * i + 1)));
    }
    spans.subList(MAX_SPANS / 2, MAX_SPANS).clear();
    stepsPerSpan *= 2;
  }

  private static Detail.Timeline.Span join(
      Detail.Timeline.Span first, Detail.Timeline.Span second) {
    boolean worsens = second.worst().score().orElse(-1) > first.worst().score().orElse(-1);
    return new Detail.Timeline.Span(
        worsens ? second.worst() : first.worst(), first.attention() + second.attention());
  }

  private static List<Detail.Timeline.Span> scaled(List<Detail.Timeline.Span> spans, double total) {
    double sum = spans.stream().mapToDouble(Detail.Timeline.Span::attention).sum();
    return spans.stream()
        .map(span -> new Detail.Timeline.Span(span.worst(), span.attention() / sum * total))
        .toList();
  }
}
