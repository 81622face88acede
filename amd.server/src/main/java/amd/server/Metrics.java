package amd.server;

import amd.api.scan.Verdict;
import amd.server.history.Scan;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.queue.Outcome;
import amd.server.wire.Json;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** What Prometheus reads. No label holds text from an app or a caller. It is thread-safe. */
final class Metrics {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter scans = counter("amd_scans_total", "Scans that have ended.", "verdict");
  private final Counter cached =
      counter("amd_cached_scans_total", "Scans that reused an earlier verdict.");
  private final Counter problems =
      counter("amd_problem_scans_total", "Scans whose report has a problem.");
  private final Counter answers =
      counter("amd_http_answers_total", "Answers to calls.", "operation", "status");
  private final Histogram seconds =
      Histogram.builder()
          .name("amd_scan_seconds")
          .help("The time from the start of an upload to its report.")
          .classicOnly()
          .classicExponentialUpperBounds(0.001, 4, 10)
          .withoutExemplars()
          .register(registry);

  Metrics() {
    Stream.of(Verdict.values()).forEach(verdict -> scans.initLabelValues(Json.word(verdict)));
  }

  private Counter counter(String name, String help, String... labels) {
    return Counter.builder()
        .name(name)
        .help(help)
        .labelNames(labels)
        .withoutExemplars()
        .register(registry);
  }

  void count(Scan scan, Outcome outcome) {
    scans.labelValues(Json.word(scan.digest().verdict())).inc();
    cached.inc(outcome.cached() ? 1 : 0);
    problems.inc(scan.digest().problem().isPresent() ? 1 : 0);
    seconds.observe(
        (double) Duration.between(scan.id().time(), scan.digest().time()).toMillis() / 1e3);
  }

  void count(String operation, int status) {
    answers.labelValues(operation, Integer.toString(status)).inc();
  }

  /** Adds a figure that is taken when it is asked for. */
  void gauge(String name, String help, LongSupplier value) {
    GaugeWithCallback.builder()
        .name(name)
        .help(help)
        .callback(gauge -> gauge.call((double) value.getAsLong()))
        .register(registry);
  }

  Answer answer(Call call) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, registry.scrape());
    return new Answer.Whole(
        200, Map.of("Content-Type", PrometheusTextFormatWriter.CONTENT_TYPE), text.toByteArray());
  }
}
