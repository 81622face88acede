package amd.runtime.drift;

import amd.api.rollout.Comparison;
import amd.api.sample.Input;
import amd.api.scan.Drift;
import amd.api.scan.Report;
import amd.api.scan.StageResult;
import amd.api.stage.Lineage;
import amd.api.stage.ModelInfo;
import amd.api.stage.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Keeps the scores and the unfamiliar permissions of the latest apps. It is thread-safe. */
public final class DriftMeter {
  private static final int WINDOW = 10_000;
  private static final int MAX_NAMES = 10;

  /** By the usual rule of thumb, an index above this is a major shift. */
  private static final double MAJOR_SHIFT = 0.25;

  private static final double TOO_UNFAMILIAR = 0.2;

  /** Added to each band's share, so that an empty band does not make the index infinite. */
  private static final double SMOOTHING = 0.005;

  private final Deque<Seen> latest = new ArrayDeque<>();
  private String model = "";

  private record Seen(int band, List<String> unfamiliar) {}

  /** Counts a report of the stable arm. Another static model starts afresh. */
  public void add(Report report) {
    if (report.score().isEmpty()
        || !report.recordings().isEmpty()
        || report.input() == Input.Kind.RECORDING
        || !report.arm().orElse(Comparison.STABLE).equals(Comparison.STABLE)) {
      return;
    }
    for (StageResult result : report.stages()) {
      if (result.stage().role().equals(Stage.STATIC)) {
        add(
            result.stage().model().id(),
            new Seen(Lineage.band(report.score().getAsDouble()), result.unfamiliar()));
      }
    }
  }

  private synchronized void add(String byModel, Seen seen) {
    if (!byModel.equals(model)) {
      model = byModel;
      latest.clear();
    }
    if (latest.size() == WINDOW) {
      latest.remove();
    }
    latest.add(seen);
  }

  private synchronized List<Seen> seenBy(Optional<ModelInfo> serving) {
    return serving.filter(info -> info.id().equals(model)).isPresent()
        ? List.copyOf(latest)
        : List.of();
  }

  /** Takes the static model that serves. */
  public Drift measure(Optional<ModelInfo> serving) {
    List<Seen> apps = seenBy(serving);
    double each = 1.0 / Math.max(1, apps.size());
    double[] bands = new double[Lineage.BAND_EDGES.size() + 1];
    apps.forEach(app -> bands[app.band()] += each);
    OptionalDouble shift =
        serving.flatMap(ModelInfo::lineage).stream()
            .filter(
                lineage ->
                    !apps.isEmpty()
                        && lineage.benignScores().size() == bands.length
                        && lineage.malwareScores().size() == bands.length)
            .flatMapToDouble(
                lineage ->
                    IntStream.rangeClosed(0, 100)
                        .mapToDouble(percent -> stability(bands, lineage, percent / 100.0)))
            .min();
    double unfamiliar =
        each * (double) apps.stream().filter(app -> !app.unfamiliar().isEmpty()).count();
    List<Map.Entry<String, Double>> commonest =
        apps.stream()
            .flatMap(app -> app.unfamiliar().stream())
            .collect(
                Collectors.groupingBy(
                    Function.identity(), TreeMap::new, Collectors.summingDouble(name -> each)))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .limit(MAX_NAMES)
            .map(entry -> Map.entry(entry.getKey(), entry.getValue()))
            .toList();
    List<String> reasons = new ArrayList<>();
    if (shift.orElse(0) > MAJOR_SHIFT) {
      reasons.add("the scores are unlike those of any mix of the validation rows");
    }
    if (unfamiliar > TOO_UNFAMILIAR) {
      reasons.add("over a fifth of the apps ask for permissions that the training data lacked");
    }
    return new Drift(
        apps.size(),
        shift,
        unfamiliar,
        commonest,
        apps.size() < Drift.MIN_APPS ? List.of() : reasons);
  }

  /** The population stability index, against validation rows with a share of malware. */
  private static double stability(double[] bands, Lineage lineage, double malware) {
    double index = 0;
    for (int band = 0; band < bands.length; band++) {
      double seen = bands[band] + SMOOTHING;
      double expected =
          malware * lineage.malwareScores().get(band)
              + (1 - malware) * lineage.benignScores().get(band)
              + SMOOTHING;
      index += (seen - expected) * Math.log(seen / expected);
    }
    return index;
  }
}
