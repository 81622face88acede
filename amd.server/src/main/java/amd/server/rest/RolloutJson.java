package amd.server.rest;

import amd.api.rollout.Comparison;
import amd.api.rollout.Deployment;
import amd.api.rollout.Traffic;
import amd.api.scan.Verdict;
import amd.server.wire.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Deployments and trials as REST shows them. */
final class RolloutJson {
  private RolloutJson() {}

  record Version(
      String id,
      String name,
      String version,
      Deployment.State state,
      Traffic.Mode traffic,
      int percent,
      Optional<String> reason) {
    static Version of(Deployment each) {
      return new Version(
          each.id(),
          each.name(),
          each.version(),
          each.state(),
          each.traffic().mode(),
          each.traffic().percent(),
          each.reason());
    }
  }

  record Rate(
      long hits, long cases, OptionalDouble share, OptionalDouble low, OptionalDouble high) {
    static Rate of(Comparison.Rate rate) {
      DoubleFunction<OptionalDouble> known =
          figure -> rate.cases() == 0 ? OptionalDouble.empty() : OptionalDouble.of(figure);
      return new Rate(
          rate.hits(),
          rate.cases(),
          known.apply(rate.share()),
          known.apply(rate.low()),
          known.apply(rate.high()));
    }
  }

  record Arm(
      long scans,
      long decided,
      Map<String, Long> verdicts,
      long errors,
      long timeouts,
      long medianMicros,
      long p99Micros,
      Rate recall,
      Rate falseAlarms) {
    static Arm of(Comparison.Arm arm) {
      Map<String, Long> verdicts = new LinkedHashMap<>();
      Stream.of(Verdict.values())
          .forEach(
              verdict ->
                  verdicts.put(Json.word(verdict), arm.verdicts().getOrDefault(verdict, 0L)));
      return new Arm(
          arm.scans(),
          arm.decided(),
          verdicts,
          arm.errors(),
          arm.timeouts(),
          arm.medianMicros(),
          arm.p99Micros(),
          Rate.of(arm.recall()),
          Rate.of(arm.falseAlarms()));
    }
  }

  record Change(Verdict stable, Verdict candidate, long scans) {}

  record Trial(
      String id, Arm stable, Arm candidate, Rate agreement, List<Change> changes, long dropped) {
    static Trial of(Comparison arms) {
      return new Trial(
          arms.candidateId(),
          Arm.of(arms.stable()),
          Arm.of(arms.candidate()),
          Rate.of(arms.agreement()),
          arms.changes().entrySet().stream()
              .map(
                  change ->
                      new Change(
                          change.getKey().stable(), change.getKey().candidate(), change.getValue()))
              .sorted(Comparator.comparing(Change::stable).thenComparing(Change::candidate))
              .toList(),
          arms.dropped());
    }
  }

  record Overview(JsonNode stages, List<Version> deployments, Optional<Trial> comparison) {}
}
