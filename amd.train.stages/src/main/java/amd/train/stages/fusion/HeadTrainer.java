package amd.train.stages.fusion;

import static java.util.Objects.requireNonNull;

import amd.api.sample.Sample;
import amd.api.scan.StageInfo;
import amd.api.stage.Embedding;
import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Example;
import amd.api.train.Settings;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.learn.Batches;
import amd.learn.EarlyStopping;
import amd.lib.nd4j.Backend;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.fusion.model.Head;
import amd.stage.gru.model.GruModel;
import amd.train.stages.dbn.DbnDraft;
import amd.train.stages.gru.GruBranch;
import amd.train.stages.gru.GruDraft;
import amd.train.stages.net.Optimizer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Trains the fusion head and fine-tunes both networks with it, where apps have both inputs. Where a
 * plugin gives an embedding too, it trains a {@link FrozenHead} on all of them.
 */
@Component(property = {Stage.ROLE + "=" + StageInfo.FUSION, ModelLoader.KIND + "=" + Head.KIND})
public final class HeadTrainer implements Trainer {
  private static final double ADAM_RATE = 0.002;

  /** Fewer apps of a class with both inputs are better served by fusing scores. */
  private static final int MIN_TRAINING_PAIRS = 10;

  /** Below this many training rows, a fresh start is tried too. */
  private static final int FEW_ROWS = 10_000;

  private record Attempt(HeadDraft draft, double validationLoss) {}

  @Override
  public Map<String, String> settings() {
    return Map.of("layers", "128-64", "dropout", "0.02", "maxEpochs", "100");
  }

  @Override
  public boolean canTrain(TrainingSet set) {
    return suitsFrozen(set)
        || (set.drafts().get(Stage.STATIC) instanceof DbnDraft
            && set.drafts().get(Stage.DYNAMIC) instanceof GruDraft
            && hasEnough(
                set,
                example ->
                    Stream.of(Stage.STATIC, Stage.DYNAMIC)
                        .allMatch(
                            role ->
                                requireNonNull(set.drafts().get(role))
                                    .logOdds(example.sample())
                                    .isPresent())));
  }

  private static boolean suitsFrozen(TrainingSet set) {
    if (!FrozenHead.suits(set)) {
      return false;
    }
    List<Function<Sample, Optional<Embedding>>> sources = FrozenHead.sources(set);
    return hasEnough(set, example -> FrozenHead.embed(sources, example.sample()).isPresent());
  }

  private static boolean hasEnough(TrainingSet set, Predicate<Example> whole) {
    return hasPairs(set.training(), whole, MIN_TRAINING_PAIRS)
        && hasPairs(set.validation(), whole, 1);
  }

  private static boolean hasPairs(List<Example> examples, Predicate<Example> whole, int least) {
    return Stream.of(true, false)
        .allMatch(
            malware ->
                examples.stream()
                        .filter(example -> example.malware() == malware)
                        .filter(whole)
                        .limit(least)
                        .count()
                    == least);
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    if (suitsFrozen(set)) {
      return FrozenHead.train(set, new Settings(Head.KIND, set.settings()), progress);
    }
    GruDraft recurrent = (GruDraft) requireNonNull(set.drafts().get(Stage.DYNAMIC));
    Start trained =
        new Start(
            ((DbnDraft) requireNonNull(set.drafts().get(Stage.STATIC))).network(),
            recurrent.model().network());
    Backend.useCallingThreadOnly();
    Attempt tuned = attempt(trained, recurrent.dropout(), set, progress);
    if (set.training().size() >= FEW_ROWS || set.base().isPresent()) {
      return tuned.draft();
    }
    Attempt fresh =
        attempt(
            trained.afresh(set.training(), new Random(set.seed())),
            recurrent.dropout(),
            set,
            step -> progress.accept("afresh, " + step));
    return (fresh.validationLoss() < tuned.validationLoss() ? fresh : tuned).draft();
  }

  private static Attempt attempt(
      Start start, GruBranch.Dropout dropout, TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(Head.KIND, set.settings());
    Random random = new Random(set.seed());
    List<Pair> training = Pair.encode(set.training(), start.belief(), start.recurrent());
    List<Pair> validation =
        Pair.matchLengths(Pair.encode(set.validation(), start.belief(), start.recurrent()), random);

    GruBranch branch = new GruBranch(start.recurrent(), Pair.traces(training), dropout, set.seed());
    JointNetwork joint =
        new JointNetwork(
            start.belief(),
            branch,
            settings.counts("layers"),
            settings.number("dropout", 0, 0.9),
            set.seed());
    Optimizer optimizer = new Optimizer(joint.parameters(), ADAM_RATE, 0);
    Batches batches = Batches.of(Pair.examples(training), random);
    EarlyStopping.run(
        optimizer.values(),
        settings.count("maxEpochs", 1),
        epoch -> {
          for (List<Pair> batch : batches.epochOf(Pair.matchLengths(training, random))) {
            joint.learn(batch, epoch);
            optimizer.step();
          }
        },
        () -> joint.loss(validation),
        progress);

    BeliefNetwork belief = joint.toBeliefNetwork();
    GruDraft recurrent = GruDraft.of(branch.toNetwork(), dropout, set.validation());
    Head head =
        joint.toHead(
            List.of(BeliefNetwork.FORMAT.space(belief), GruModel.FORMAT.space(recurrent.model())));
    return new Attempt(new HeadDraft(head, () -> belief, recurrent), joint.loss(validation));
  }
}
