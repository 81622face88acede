package amd.server.rest;

import amd.api.sample.Input;
import amd.report.ReportFormat;
import amd.server.access.Role;
import amd.server.history.History;
import amd.server.history.Scan;
import amd.server.history.ScanId;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.http.Form;
import amd.server.http.Operation;
import amd.server.queue.ScanQueue;
import amd.server.queue.Ticket;
import amd.server.upload.Job;
import amd.server.upload.ScanForm;
import amd.server.wire.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;

/** Submitting scans, following them and calling them off. */
public final class ScanCalls {
  private final Intake intake;
  private final ScanQueue queue;
  private final History history;
  private final Formats formats;

  public ScanCalls(Intake intake, ScanQueue queue, History history, String version) {
    this.intake = intake;
    this.queue = queue;
    this.history = history;
    formats = new Formats(version);
  }

  /** By their ids in the OpenAPI document. */
  public Map<String, Operation> operations() {
    return Map.of(
        "submitScan", this::submit,
        "repeatScan", this::repeat,
        "getScan", this::get,
        "cancelScan", this::cancel,
        "listQueue",
            call ->
                Answer.json(Map.of("items", queue.tickets().stream().map(Ticket::state).toList())));
  }

  /** All that can refuse it does so before a byte is stored. */
  private Answer submit(Call call) {
    Job.Order order =
        order(
            call,
            call.choice("input", Input.Kind.class).orElse(Input.Kind.APP),
            call.optional("reference"));
    Reply reply = new Reply(call);
    Form form = call.form(intake.maxUploadMegabytes());
    intake.readiness().run();
    ScanQueue.Place place = queue.reserve();
    try {
      ScanForm files = new ScanForm(intake.uploads(), order, intake.disk().claim(form.length()));
      return form.read(files, () -> reply.accept(place, files), place::close);
    } catch (RuntimeException e) {
      place.close();
      throw e;
    }
  }

  private Answer repeat(Call call) throws IOException {
    Job earlier =
        intake
            .uploads()
            .job(visible(call))
            .filter(job -> intake.uploads().paths(job).stream().allMatch(Files::exists))
            .orElseThrow(
                () ->
                    Refusal.Status.GONE.because(
                        "the upload of this scan is no longer kept; upload the app again"));
    Job.Order order = order(call, earlier.order().input(), earlier.order().reference());
    Reply reply = new Reply(call);
    intake.readiness().run();
    try (ScanQueue.Place place = queue.reserve();
        ScanForm files = new ScanForm(intake.uploads(), order, intake.disk().claim(0))) {
      files.copy(earlier);
      return reply.accept(place, files);
    }
  }

  private static Job.Order order(Call call, Input.Kind input, Optional<String> reference) {
    return new Job.Order(
        input,
        call.flag("full", false),
        call.flag("explain", false),
        call.flag("cache", true),
        reference);
  }

  /** How a caller wants to be answered. */
  private final class Reply {
    private final String submitter;
    private final boolean waits;
    private final ReportFormat format;

    Reply(Call call) {
      submitter = call.caller().name();
      waits = call.flag("wait", true);
      format = Formats.wanted(call);
    }

    /** A caller who waits has been promised nothing yet, so that upload need not be flushed. */
    Answer accept(ScanQueue.Place place, ScanForm files) throws IOException {
      Ticket ticket = place.submit(files.job(submitter), !waits);
      files.keep();
      String location = "/v1/scans/" + ticket.job().id();
      return waits
          ? new Answer.Later(
              ticket
                  .report()
                  .thenApply(scan -> formats.one(scan, format).with("Location", location)))
          : Answer.json(202, ticket.state()).with("Location", location);
    }
  }

  private Answer get(Call call) {
    ScanId id = visible(call);
    ReportFormat format = Formats.wanted(call);
    Optional<Ticket> pending = queue.find(id);
    if (pending.isEmpty()) {
      return formats.one(history.find(id).orElseThrow(() -> missing(call)), format);
    }
    if (format != ReportFormat.JSON) {
      throw Refusal.Status.CONFLICT.because(
          "the scan has no report yet; ask without format until its state is done");
    }
    return Answer.json(pending.get().state());
  }

  private Answer cancel(Call call) {
    Ticket ticket =
        queue
            .find(visible(call))
            .filter(pending -> queue.cancel(pending, call.caller().name()))
            .orElseThrow(() -> Refusal.Status.CONFLICT.because("the scan has ended already"));
    return new Answer.Later(
        ticket.report().thenApply(scan -> formats.one(scan, ReportFormat.JSON)));
  }

  /** To a token that may only scan, another's scans do not exist. */
  private ScanId visible(Call call) {
    ScanId id = ScanId.parse(call.text("id")).orElseThrow(() -> missing(call));
    return queue
        .find(id)
        .map(ticket -> ticket.job().submitter())
        .or(() -> history.find(id).map(Scan::submitter))
        .filter(
            submitter ->
                submitter.equals(call.caller().name())
                    || call.caller().role().includes(Role.ANALYST))
        .map(submitter -> id)
        .orElseThrow(() -> missing(call));
  }

  private static Refusal missing(Call call) {
    return Refusal.Status.NOT_FOUND.because(
        "there is no scan "
            + call.text("id")
            + " for this token, or it is past server.historyDays");
  }
}
