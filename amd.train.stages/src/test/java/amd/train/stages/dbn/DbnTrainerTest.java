package amd.train.stages.dbn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import amd.api.sample.Sample;
import amd.api.train.Calibration;
import amd.api.train.Example;
import amd.api.train.Release;
import amd.api.train.TrainingSet;
import amd.learn.Batches;
import amd.model.dense.Logistic;
import amd.model.feature.Feature;
import amd.stage.dbn.model.BeliefNetwork;
import amd.train.stages.Generated;
import amd.train.stages.rows.Moments;
import amd.train.stages.rows.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

class DbnTrainerTest {
  private static TrainingSet set;
  private static DbnTrainer.Fitted fitted;

  @TempDir Path folder;

  private static TrainingSet set(Map<String, String> changes, long seed) {
    Map<String, String> settings = new HashMap<>(new DbnTrainer().settings());
    settings.putAll(changes);
    return Generated.exclusiveOr(settings, seed);
  }

  @BeforeAll
  static void train() {
    set = set(Map.of("layers", "48-24-12"), 1);
    fitted = new DbnTrainer().fit(set, step -> {});
  }

  @Test
  void pretrainingLowersTheReconstructionErrorOfEachRbm() {
    assertThat(fitted.pretraining())
        .hasSize(3)
        .allSatisfy(rbm -> assertThat(rbm.errorAfter()).isLessThan(0.9 * rbm.errorBefore()));
  }

  @Test
  void itLearnsWhatNoLinearModelCan() {
    assertThat(Generated.accuracy(fitted, set)).isGreaterThan(0.97);
  }

  @Test
  void oneOfTwoTwinFeaturesIsDropped() {
    assertThat(fitted.network().encoder().features())
        .extracting(Feature::name)
        .contains("permission:A")
        .doesNotContain("permission:A_TWIN");
  }

  @Test
  void theComponentsAreUncorrelatedAndOnlyAsManyAsTheVarianceNeeds() {
    Rows rows = Rows.encode(fitted.network().encoder(), set.training());
    INDArray axes = Pca.fit(rows, 0.8).axes().castTo(DataType.DOUBLE);
    INDArray covariance = Nd4j.create(Moments.of(rows).covariance());
    double[][] projected = axes.transpose().mmul(covariance).mmul(axes).toDoubleMatrix();
    double total =
        IntStream.range(0, rows.width()).mapToDouble(i -> covariance.getDouble(i, i)).sum();
    double scale = axes.getColumn(0).norm2Number().doubleValue();
    double[] shares =
        IntStream.range(0, projected.length)
            .mapToDouble(i -> projected[i][i] / scale / scale / total)
            .toArray();

    assertThat(projected[0][1]).isCloseTo(0, within(1e-4));
    assertThat(Arrays.stream(shares).sum()).isBetween(0.8, 0.8 + shares[shares.length - 1]);
  }

  @Test
  void theStoredNetworkInPlainJavaAgreesWithNd4j() throws IOException {
    Path file = folder.resolve("static.dbn.model");
    fitted.write(file, new Release(new Calibration(1, 0, 0.5), 0, List.of()));
    BeliefNetwork served = BeliefNetwork.FORMAT.read(file).model();

    for (Example example : set.validation()) {
      double trained =
          Logistic.sigmoid(
              fitted.tuned()
                  .logOdds(
                      fitted
                          .pca()
                          .project(Rows.encode(served.encoder(), List.of(example)))
                          .toFloatMatrix())[0]);
      assertThat(Logistic.sigmoid(served.activate(example.sample()).orElseThrow().logOdds()))
          .isCloseTo(trained, within(1e-5));
    }
  }

  @Test
  void fineTuningOnAFewRowsKeepsWhatWasLearntAndTakesUpNewFeatures() throws IOException {
    fitted.write(
        folder.resolve("static.dbn.model"), new Release(new Calibration(1, 0, 0.5), 0, List.of()));

    DbnTrainer.Fitted tuned =
        new DbnTrainer()
            .fit(Generated.tuning(set(Map.of("maxEpochs", "3"), 1), folder), step -> {});

    Sample row = set.training().get(0).sample();
    assertThat(Generated.accuracy(tuned, set)).isGreaterThan(0.95);
    assertThat(tuned.logOdds(Generated.adding(row, "NEW"))).isNotEqualTo(tuned.logOdds(row));
  }

  @Test
  void theSeedDecidesTheModel() {
    LongToDoubleFunction logOdds =
        seed ->
            new DbnTrainer()
                .train(set(Map.of("layers", "8-4", "maxEpochs", "2"), seed), step -> {})
                .logOdds(set.validation().get(0).sample())
                .orElseThrow();

    assertThat(logOdds.applyAsDouble(1))
        .isEqualTo(logOdds.applyAsDouble(1))
        .isNotEqualTo(logOdds.applyAsDouble(2));
  }

  @Test
  void aWrongSettingSaysWhatWouldBeRight() {
    assertThatThrownBy(() -> new DbnTrainer().train(set(Map.of("layers", "64-x"), 1), step -> {}))
        .hasMessage("the setting dbn.layers needs a whole number of at least 1, not \"x\"");
  }

  @Test
  void batchesDrawEachRowAsOftenAsItsWeightAsks() {
    double[] weights = IntStream.range(0, 640).mapToDouble(row -> row < 160 ? 4 : 0).toArray();
    Map<Integer, Long> draws =
        new Batches(weights, Batches.USUAL, new Random(1))
            .epoch().stream()
                .flatMapToInt(Arrays::stream)
                .boxed()
                .collect(Collectors.groupingBy(row -> row, Collectors.counting()));

    assertThat(draws).hasSize(160).allSatisfy((row, count) -> assertThat(count).isEqualTo(4));
  }
}
