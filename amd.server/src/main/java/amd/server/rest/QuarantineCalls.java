package amd.server.rest;

import amd.report.Quarantine;
import amd.server.access.Audit;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.http.Operation;
import amd.server.wire.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Map;

/** The blocked uploads that are kept: listing them, getting one back, and letting one go. */
public record QuarantineCalls(Quarantine quarantine, Audit audit) {
  private record Listed(String id, Instant time, String file, String sha256, String reason) {}

  /** By their ids in the OpenAPI document. */
  public Map<String, Operation> operations() {
    return Map.of(
        "listQuarantine",
        this::list,
        "restoreQuarantined",
        this::download,
        "discardQuarantined",
        this::discard);
  }

  private Answer list(Call call) throws IOException {
    return Answer.json(
        Map.of(
            "items",
            quarantine.list().stream()
                .map(
                    held ->
                        new Listed(
                            held.id(), held.time(), held.file(), held.sha256(), held.reason()))
                .toList()));
  }

  private Answer download(Call call) throws IOException {
    Quarantine.Held held = held(call);
    audit.add(call.caller().name(), Audit.Topic.QUARANTINE, held.sha256(), "downloaded");
    return new Answer.Download(
        "application/octet-stream",
        held.sha256() + ".held",
        Map.of(),
        out -> Files.copy(quarantine.content(held), out));
  }

  private Answer discard(Call call) throws IOException {
    Quarantine.Held held = held(call);
    audit.add(call.caller().name(), Audit.Topic.QUARANTINE, held.sha256(), "deleted");
    quarantine.discard(held);
    return Answer.done();
  }

  private Quarantine.Held held(Call call) throws IOException {
    return quarantine
        .find(call.text("id"))
        .orElseThrow(
            () ->
                Refusal.Status.NOT_FOUND.because(
                    "nothing in quarantine has the id " + call.text("id")));
  }
}
