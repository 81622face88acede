package amd.server.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.rollout.Deployer;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.api.scan.Detector;
import amd.report.DriftSummary;
import amd.report.ReportFormat;
import amd.report.RolloutSummary;
import amd.report.StageList;
import amd.server.control.LiveModels;
import amd.server.http.Answer;
import amd.server.http.Call;
import amd.server.http.Form;
import amd.server.http.Operation;
import amd.server.upload.CandidateForm;
import amd.server.wire.Json;
import amd.server.wire.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Stages, deployments, trials and drift. */
public record StageCalls(
    Intake intake, Path work, Detector detector, Deployer deployer, LiveModels models) {
  private static final int MAX_PERCENT = 99;

  /** By their ids in the OpenAPI document. */
  public Map<String, Operation> operations() {
    return Map.of(
        "getStages", this::overview,
        "getDrift", call -> Answer.of(200, Answer.JSON, DriftSummary.json(detector.drift()) + "\n"),
        "deploy", this::deploy,
        "setTraffic",
            call ->
                route(
                    call,
                    traffic(
                        call,
                        call.choice("traffic", Traffic.Mode.class)
                            .orElseThrow(
                                () ->
                                    Refusal.Status.BAD_REQUEST.because(
                                        "the call needs the parameter traffic")))),
        "promote", call -> route(call, Traffic.all()),
        "rollBack", call -> change(call, live -> live.rollBack(call.text("name"))));
  }

  private static boolean wantsTable(Call call) {
    return call.choice("format", EnumSet.of(ReportFormat.TABLE, ReportFormat.JSON))
        .equals(Optional.of(ReportFormat.TABLE));
  }

  private Answer overview(Call call) {
    List<Deployment> deployments = deployer.deployments();
    if (!wantsTable(call)) {
      return Answer.json(
          new RolloutJson.Overview(
              Json.parse(StageList.json(detector.stages()).getBytes(UTF_8)),
              deployments.stream().map(RolloutJson.Version::of).toList(),
              deployer.comparison().map(RolloutJson.Trial::of)));
    }
    StringJoiner tables =
        new StringJoiner("\n\n", "", "\n").add(StageList.table(detector.stages()));
    if (!deployments.isEmpty()) {
      tables.add(RolloutSummary.table(deployments));
    }
    deployer.comparison().map(RolloutSummary::table).ifPresent(tables::add);
    return Answer.of(200, Answer.TEXT, tables.toString());
  }

  private static Traffic traffic(Call call, Traffic.Mode mode) {
    Optional<Integer> percent = call.number("percent", MAX_PERCENT);
    if (percent.isPresent() != (mode == Traffic.Mode.SPLIT)) {
      throw Refusal.Status.BAD_REQUEST.because(
          "traffic=split needs the parameter percent, and no other traffic takes it");
    }
    return percent
        .map(Traffic::split)
        .orElse(mode == Traffic.Mode.ALL ? Traffic.all() : Traffic.shadow());
  }

  private Answer deploy(Call call) throws IOException {
    String name = CandidateForm.plainName(call.text("name"));
    Traffic traffic =
        traffic(call, call.choice("traffic", Traffic.Mode.class).orElse(Traffic.Mode.ALL));
    boolean table = wantsTable(call);
    Form form = call.form(intake.maxUploadMegabytes());
    intake.readiness().run();
    Path scratch = work.resolve(intake.uploads().newId().toString());
    // The deployer makes a copy of its own.
    CandidateForm files = new CandidateForm(scratch, name, intake.disk().claim(2 * form.length()));
    return form.read(
        files,
        () -> {
          Path candidate = files.candidate();
          return answer(
              201,
              table,
              models.change(
                  call.caller(),
                  name,
                  Refusal.Status.UNPROCESSABLE,
                  live -> live.deployRemote(candidate, traffic)));
        },
        () -> {});
  }

  private Answer route(Call call, Traffic traffic) {
    return change(call, live -> live.route(call.text("name"), traffic));
  }

  private Answer change(Call call, LiveModels.Change change) {
    intake.readiness().run();
    String name = call.text("name");
    if (!models.knows(name)) {
      throw Refusal.Status.NOT_FOUND.because("no version of " + name + " was deployed");
    }
    return answer(
        200, wantsTable(call), models.change(call.caller(), name, Refusal.Status.CONFLICT, change));
  }

  private static Answer answer(int status, boolean table, Deployment version) {
    return table
        ? Answer.of(status, Answer.TEXT, RolloutSummary.table(List.of(version)) + "\n")
        : Answer.json(status, RolloutJson.Version.of(version));
  }
}
