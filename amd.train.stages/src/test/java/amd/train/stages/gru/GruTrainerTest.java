package amd.train.stages.gru;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import amd.api.train.Calibration;
import amd.api.train.Example;
import amd.api.train.Release;
import amd.api.train.TrainingSet;
import amd.model.dense.Logistic;
import amd.model.trace.Reading;
import amd.model.trace.Sparse;
import amd.stage.gru.model.GruModel;
import amd.stage.gru.model.GruNetwork;
import amd.train.stages.Gradients;
import amd.train.stages.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.factory.Nd4j;

class GruTrainerTest {
  private static final Map<String, String> SMALL =
      Map.of("inputs", "4", "units", "6", "ngramLength", "3", "window", "8", "maxEpochs", "2");

  private final Random random = new Random(1);

  @TempDir Path folder;

  /**
   * Of 2 to 20 steps, so that a batch has sequences of many lengths, and some have several windows.
   */
  private TrainingSet mixed() {
    return Runs.set(
        IntStream.range(0, 60)
            .mapToObj(
                i ->
                    Runs.example(
                        Runs.trace(random, 2 + random.nextInt(19), 1, i % 2 * 3), i % 2 == 1))
            .toList(),
        new GruTrainer(),
        SMALL,
        Map.of());
  }

  private static GruNetwork train(TrainingSet set) {
    return ((GruDraft) new GruTrainer().train(set, step -> {})).model().network();
  }

  @Test
  void backpropagationThroughTimeAgreesWithNumericalGradients() {
    TrainingSet set = mixed();
    GruNetwork network = train(set);
    List<Recorded> rows = GruTrainer.encode(set.training(), network, "training").subList(0, 7);
    List<Example> examples = rows.stream().map(Recorded::example).toList();
    GruBranch branch = new GruBranch(network, rows, new GruBranch.Dropout(0, 0), 1);
    // Larger weights, so that the gates and the attention have gradients worth checking.
    Nd4j.getRandom().setSeed(1);
    branch
        .parameters()
        .forEach(
            parameter ->
                parameter
                    .values()
                    .addi(Nd4j.randn(DataType.FLOAT, parameter.values().shape()).muli(0.3)));
    List<List<Sparse>> windows = branch.trainingWindows(rows, 1);

    branch.backward(branch.softmax().learn(branch.embed(windows, true), examples, 1));

    Gradients.check(
        branch.parameters(),
        () -> branch.softmax().loss(branch.embed(windows, false), examples) / rows.size());
  }

  @Test
  void theStoredNetworkInPlainJavaAgreesWithNd4j() throws IOException {
    TrainingSet set = mixed();
    Path file = folder.resolve("dynamic.gru.model");
    new GruTrainer()
        .train(set, step -> {})
        .write(file, new Release(new Calibration(1, 0, 0.5), 0, List.of()));
    GruNetwork served = GruModel.FORMAT.read(file).model().network();
    List<Recorded> rows = GruTrainer.encode(set.validation(), served, "validation");
    GruBranch branch = new GruBranch(served, rows, new GruBranch.Dropout(0.5, 0.2), 1);

    float[] trained = branch.softmax().logOdds(branch.embed(branch.worstWindows(rows), false));

    assertThat(rows).anyMatch(row -> row.windows().size() > 1);
    for (int i = 0; i < trained.length; i++) {
      assertThat(Reading.of(served, rows.get(i).example().sample()).orElseThrow().logOdds())
          .isCloseTo(trained[i], within(1e-4));
    }
  }

  @Test
  void theSameDataAndSeedGiveTheSameModel() {
    TrainingSet set = mixed();

    assertThat(GruModel.FORMAT.space(((GruDraft) new GruTrainer().train(set, step -> {})).model()))
        .isEqualTo(
            GruModel.FORMAT.space(((GruDraft) new GruTrainer().train(set, step -> {})).model()));
  }

  @Test
  void whereOnlyLengthTellsTheClassesApartAShortTraceIsNotTakenForMalware() {
    List<Example> rows =
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    Runs.example(
                        Runs.trace(random, (i % 2 == 1 ? 5 : 30) + random.nextInt(6), 0, 0),
                        i % 2 == 1))
            .toList();
    GruNetwork network =
        train(
            Runs.set(rows, new GruTrainer(), Map.of("ngramLength", "2", "units", "16"), Map.of()));

    double meanScore =
        IntStream.range(0, 100)
            .mapToDouble(
                i ->
                    Logistic.sigmoid(
                        Reading.of(
                                network, Runs.example(Runs.trace(random, 7, 0, 0), false).sample())
                            .orElseThrow()
                            .logOdds()))
            .average()
            .orElseThrow();

    assertThat(meanScore).isBetween(0.4, 0.6);
  }

  @Test
  void recordingsOfOneClassAreRefused() {
    List<Example> rows =
        IntStream.range(0, 20)
            .mapToObj(i -> Runs.example(Runs.trace(random, 3, 0, 0), false))
            .toList();

    assertThatThrownBy(() -> train(Runs.set(rows, new GruTrainer(), SMALL, Map.of())))
        .hasMessageContaining("some of malware");
  }
}
