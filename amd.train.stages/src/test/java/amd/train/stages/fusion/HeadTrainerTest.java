package amd.train.stages.fusion;

import static org.assertj.core.api.Assertions.assertThat;

import amd.api.sample.Input;
import amd.api.sample.Manifest;
import amd.api.sample.Sample;
import amd.api.sample.Trace;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.TrainingSet;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.gru.model.GruNetwork;
import amd.train.stages.Gradients;
import amd.train.stages.Runs;
import amd.train.stages.dbn.DbnDraft;
import amd.train.stages.dbn.DbnTrainer;
import amd.train.stages.gru.GruBranch;
import amd.train.stages.gru.GruDraft;
import amd.train.stages.gru.GruTrainer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.factory.Nd4j;

class HeadTrainerTest {
  private static List<Example> rows;
  private static Map<String, Draft> drafts;

  /** Malware asks for A and runs the payload. Every tenth app lacks one input or the other. */
  @BeforeAll
  static void trainBranches() {
    Random random = new Random(1);
    rows = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      boolean asks = random.nextDouble() < 0.7;
      boolean runs = random.nextDouble() < 0.7;
      Set<String> permissions =
          Stream.of(asks ? "A" : "C", random.nextBoolean() ? "B" : "D").collect(Collectors.toSet());
      Input input =
          Input.facts(
              "row",
              i % 20 == 3
                  ? List.of()
                  : List.of(Manifest.of(Optional.of(permissions), Optional.empty())));
      rows.add(
          new Example(
              i % 20 == 5 ? input : input.with(Trace.class, Runs.trace(random, 4, 1, runs ? 3 : 0)),
              asks && runs,
              1));
    }
    drafts =
        Map.of(
            Stage.STATIC,
                new DbnTrainer()
                    .train(
                        Runs.set(
                            rows,
                            new DbnTrainer(),
                            Map.of("layers", "8", "maxEpochs", "5"),
                            Map.of()),
                        step -> {}),
            Stage.DYNAMIC,
                new GruTrainer()
                    .train(
                        Runs.set(
                            rows,
                            new GruTrainer(),
                            Map.of("units", "8", "ngramLength", "1", "maxEpochs", "5"),
                            Map.of()),
                        step -> {}));
  }

  @Test
  void theHeadsGradientGoesBackThroughBothBranches() {
    BeliefNetwork belief = ((DbnDraft) drafts.get(Stage.STATIC)).network();
    GruNetwork recurrent = ((GruDraft) drafts.get(Stage.DYNAMIC)).model().network();
    List<Pair> batch =
        Pair.encode(rows, belief, recurrent).stream().filter(Pair::isWhole).limit(5).toList();
    JointNetwork joint =
        new JointNetwork(
            belief,
            new GruBranch(recurrent, Pair.traces(batch), new GruBranch.Dropout(0, 0), 1),
            List.of(6),
            0,
            1);
    Nd4j.getRandom().setSeed(2);
    joint
        .parameters()
        .forEach(
            parameter ->
                parameter
                    .values()
                    .addi(Nd4j.randn(DataType.FLOAT, parameter.values().shape()).muli(0.3)));

    joint.learn(batch, 1);

    Gradients.check(joint.parameters(), () -> joint.loss(batch));
  }

  @Test
  void itLearnsFromAppsWithEitherInputMissingAndReplacesBothBranches() {
    TrainingSet set = Runs.set(rows, new HeadTrainer(), Map.of("maxEpochs", "30"), drafts);

    Draft head = new HeadTrainer().train(set, step -> {});

    for (Example example : set.validation()) {
      OptionalDouble logOdds = head.logOdds(example.sample());
      boolean whole =
          head.retuned().values().stream()
              .allMatch(branch -> branch.logOdds(example.sample()).isPresent());
      assertThat(logOdds.isPresent()).isEqualTo(whole);
      logOdds.ifPresent(value -> assertThat(value > 0).isEqualTo(example.malware()));
    }
    Sample first = rows.get(0).sample();
    drafts.forEach(
        (role, before) ->
            assertThat(head.retuned().get(role).logOdds(first))
                .isNotEqualTo(before.logOdds(first)));
  }

  @Test
  void aFewPairsOrAForeignBranchTrainNoHead() {
    HeadTrainer trainer = new HeadTrainer();

    assertThat(trainer.canTrain(Runs.set(rows, trainer, Map.of(), drafts))).isTrue();
    assertThat(trainer.canTrain(Runs.set(rows.subList(0, 16), trainer, Map.of(), drafts)))
        .isFalse();
    assertThat(
            trainer.canTrain(
                Runs.set(
                    rows, trainer, Map.of(), Map.of(Stage.DYNAMIC, drafts.get(Stage.DYNAMIC)))))
        .isFalse();
  }
}
