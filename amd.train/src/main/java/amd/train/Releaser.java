package amd.train;

import amd.api.internal.lab.Recipe;
import amd.api.scan.Detector;
import amd.api.scan.ScanRequest;
import amd.api.stage.Lineage;
import amd.api.stage.Stage;
import amd.api.train.Release;
import amd.model.dense.Logistic;
import amd.model.feature.FeatureGroup;
import amd.model.file.LineageLines;
import amd.train.calibrate.Scale;
import amd.train.calibrate.Thresholds;
import amd.train.data.Corpus.Member;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ties fitted models to the policy. Thresholds concern the fused score, so it serves the models,
 * and scans the validation rows through the real pipeline.
 */
final class Releaser {
  private static final List<Double> USUAL_FALSE_ALARMS = List.of(0.001, 0.01, 0.02, 0.05);

  private final Experiment experiment;
  private final Recipe.Aim aim;
  private final List<Fitted> models;
  private final Detector detector;
  private final Path folder;
  private final Fitted main;

  /** Without their recordings, unless those are all there is: most apps come with none. */
  private final List<Member> rows;

  Releaser(Experiment experiment, List<Fitted> models, Detector detector, Path folder) {
    this.experiment = experiment;
    this.models = models;
    this.detector = detector;
    this.folder = folder;
    aim = experiment.recipe().aim();
    main =
        Stream.of(Stage.STATIC, Stage.DYNAMIC)
            .flatMap(role -> models.stream().filter(model -> model.serves(role)))
            .findFirst()
            .orElse(models.get(0));
    rows =
        experiment.run().split().validation().stream()
            .map(row -> main.serves(Stage.STATIC) ? row.withoutTrace() : row)
            .toList();
  }

  Experiment.Outcome release() throws IOException {
    Lineage bare = Lineage.of(trainingName());
    Scale scale =
        aim.falseAlarms().isEmpty()
            ? new Scale(1, aim.malwareShare().orElse(main.calibration().malwareShare()))
            : scaleForFalseAlarms(scan(serve(Scale.NEUTRAL, 0, bare)));
    double[] fullScores = scan(serve(scale, 0, bare));
    double clearBelow = clearBelow(scale, fullScores);
    double[] scores = clearBelow == 0 ? fullScores : scan(serve(scale, clearBelow, bare));
    Lineage lineage =
        new Lineage(bare.training(), knownPermissions(), bands(scores, false), bands(scores, true));
    SortedMap<Double, Double> thresholds = new TreeMap<>();
    double[] benign = trustedBenign(scores);
    Stream.concat(USUAL_FALSE_ALARMS.stream(), aim.falseAlarms().stream().boxed())
        .filter(share -> share * benign.length >= 1)
        .forEach(share -> thresholds.put(share, Math.min(1, Thresholds.reachedBy(benign, share))));
    return new Experiment.Outcome(serve(scale, clearBelow, lineage), thresholds);
  }

  /** What the models answer tells one training from any other. */
  private String trainingName() {
    return HexFormat.of()
        .toHexDigits(
            models.stream().map(model -> Arrays.hashCode(model.raw())).toList().hashCode());
  }

  private Detector serve(Scale scale, double clearBelow, Lineage lineage) throws IOException {
    for (Fitted model : models) {
      List<String> provenance = new ArrayList<>(experiment.provenance(model.choice()));
      provenance.addAll(
          LineageLines.of(model.serves(Stage.STATIC) ? lineage : Lineage.of(lineage.training())));
      model
          .draft()
          .write(
              model.choice().name().in(folder),
              new Release(
                  scale.apply(model.calibration()),
                  model.serves(Stage.SCREEN) ? clearBelow : 0,
                  provenance));
    }
    return Trainers.only(experiment.recipe().roles(), detector.withModels(folder));
  }

  private double[] scan(Detector serving) {
    return rows.parallelStream()
        .mapToDouble(
            row -> serving.scan(new ScanRequest(row.input(), false)).score().orElse(Double.NaN))
        .toArray();
  }

  private Scale scaleForFalseAlarms(double[] neutralScores) {
    double[] ratios = Arrays.stream(trustedBenign(neutralScores)).map(Logistic::logOdds).toArray();
    if (ratios.length == 0) {
      throw new IllegalArgumentException(
          "--false-alarms needs benign rows from a source that is not --noisy");
    }
    return Scale.forFalseAlarms(ratios, aim.falseAlarms().orElseThrow(), aim.falseBlocks());
  }

  private double[] trustedBenign(double[] scores) {
    List<Path> noisy = aim.noisy().stream().map(CorpusReader::canonical).toList();
    List<Boolean> trusted =
        experiment.recipe().data().stream()
            .map(path -> !noisy.contains(CorpusReader.canonical(path)))
            .toList();
    return scored(scores, row -> !row.malware() && trusted.get(row.source()));
  }

  private double clearBelow(Scale scale, double[] fullScores) {
    Optional<Fitted> found =
        models.stream().filter(model -> model.serves(Stage.SCREEN)).findFirst();
    if (found.isEmpty()) {
      return 0;
    }
    Fitted screen = found.get();
    IntPredicate mayClear =
        row -> !Double.isNaN(screen.raw()[row]) && screen.draft().mayClear(rows.get(row).input());
    return Thresholds.clearBelow(
        where(Member::malware)
            .mapToDouble(
                row ->
                    mayClear.test(row)
                        ? scale.apply(screen.calibration()).score(screen.raw()[row])
                        : 1)
            .toArray(),
        where(Member::malware).mapToDouble(row -> fullScores[row]).toArray());
  }

  private Set<String> knownPermissions() {
    String prefix = FeatureGroup.PERMISSION.qualify(Lineage.ANDROID_PERMISSION);
    return experiment.corpus().features().stream()
        .filter(name -> name.startsWith(prefix) && name.matches("\\S+"))
        .map(FeatureGroup.PERMISSION::unqualify)
        .collect(Collectors.toSet());
  }

  private List<Double> bands(double[] scores, boolean malware) {
    double[] ofClass = scored(scores, row -> row.malware() == malware);
    return IntStream.rangeClosed(0, Lineage.BAND_EDGES.size())
        .mapToObj(
            band ->
                (double) Arrays.stream(ofClass).filter(score -> Lineage.band(score) == band).count()
                    / Math.max(1, ofClass.length))
        .toList();
  }

  private double[] scored(double[] scores, Predicate<Member> wanted) {
    return where(wanted)
        .mapToDouble(row -> scores[row])
        .filter(score -> !Double.isNaN(score))
        .toArray();
  }

  private IntStream where(Predicate<Member> wanted) {
    return IntStream.range(0, rows.size()).filter(row -> wanted.test(rows.get(row)));
  }
}
