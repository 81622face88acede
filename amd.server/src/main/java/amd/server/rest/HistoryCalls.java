package amd.server.rest;

import amd.api.scan.Verdict;
import amd.report.ReportFormat;
import amd.server.history.Filter;
import amd.server.history.History;
import amd.server.history.ScanId;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.http.Operation;
import amd.server.review.Labels;
import amd.server.wire.Page;
import amd.server.wire.Refusal;
import amd.server.wire.Sha256;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Searching the history, and looking up an app. */
public final class HistoryCalls {
  private final History history;
  private final Labels labels;
  private final Formats formats;

  /** What any token may learn of an app. It names no file and no person. */
  private record App(String sha256, Optional<String> label, Optional<Latest> latest) {}

  private record Latest(
      String id, Instant finished, Verdict verdict, OptionalDouble score, String pipeline) {}

  public HistoryCalls(History history, Labels labels, String version) {
    this.history = history;
    this.labels = labels;
    formats = new Formats(version);
  }

  /** By their ids in the OpenAPI document. */
  public Map<String, Operation> operations() {
    return Map.of("listScans", this::list, "getApp", this::lookUp);
  }

  private Answer list(Call call) {
    Filter filter =
        new Filter(
            call.choice("verdict", Verdict.class),
            call.sha256(),
            call.optional("package"),
            call.optional("q"),
            call.time("since"),
            call.time("until"));
    ReportFormat format = Formats.wanted(call);
    if (format == ReportFormat.JSON) {
      return Answer.json(history.summaries(filter, call.page()));
    }
    Page<ScanId> page = history.ids(filter, call.page());
    return formats.many(
        page.items().stream().flatMap(id -> history.find(id).stream()),
        format,
        page.next().map(next -> Map.of("Next-Cursor", next)).orElse(Map.of()));
  }

  private Answer lookUp(Call call) {
    String sha256 = Sha256.parse(call.text("sha256"), "the path");
    App app =
        new App(
            sha256,
            labels.find(sha256).map(Labels.Stored::label),
            history
                .latest(sha256)
                .map(
                    scan ->
                        new Latest(
                            scan.id().toString(),
                            scan.digest().time(),
                            scan.digest().verdict(),
                            scan.digest().score(),
                            scan.digest().pipeline())));
    if (app.label().isEmpty() && app.latest().isEmpty()) {
      throw Refusal.Status.NOT_FOUND.because(
          "no app with this SHA-256 is in the history or has a label");
    }
    return Answer.json(app);
  }
}
