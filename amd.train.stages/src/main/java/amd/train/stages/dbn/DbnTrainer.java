package amd.train.stages.dbn;

import amd.api.stage.ModelLoader;
import amd.api.stage.Stage;
import amd.api.train.Draft;
import amd.api.train.Settings;
import amd.api.train.Trainer;
import amd.api.train.TrainingSet;
import amd.learn.Batches;
import amd.lib.nd4j.Backend;
import amd.model.dense.Affine;
import amd.model.feature.FeatureGroup;
import amd.stage.dbn.model.BeliefNetwork;
import amd.train.stages.rows.BaseModel;
import amd.train.stages.rows.CorrelationFilter;
import amd.train.stages.rows.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.osgi.service.component.annotations.Component;

/** Trains the deep belief network. */
@Component(
    property = {Stage.ROLE + "=" + Stage.STATIC, ModelLoader.KIND + "=" + BeliefNetwork.KIND})
public final class DbnTrainer implements Trainer {
  /** The shapes of names and of bytecode are left to the screen. */
  private static final Set<FeatureGroup> GROUPS =
      EnumSet.complementOf(EnumSet.of(FeatureGroup.PACKAGE, FeatureGroup.OPCODE));

  /** PCA's time grows with the cube of this. */
  private static final int MAX_FEATURES = 1000;

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "layers",
        "200-100-50",
        "maxCorrelation",
        "0.95",
        "variance",
        "0.99",
        "pretrainEpochs",
        "5",
        "maxEpochs",
        "100",
        "l2",
        "0.0001",
        "dropout",
        "0.1",
        "copyExponent",
        "0.5");
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    return fit(set, progress);
  }

  /** The network that serves, and the parts that it was made from. */
  record Fitted(
      BeliefNetwork network, Pca pca, List<Pretraining.Result> pretraining, FineTuning tuned)
      implements DbnDraft {}

  Fitted fit(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(BeliefNetwork.KIND, set.settings());
    List<Integer> widths = settings.counts("layers");
    FineTuning.Plan plan =
        new FineTuning.Plan(
            settings.number("l2", 0, 1),
            settings.number("dropout", 0, 0.9),
            settings.count("maxEpochs", 1));

    Backend.useCallingThreadOnly();
    progress.accept("filtering features and finding components");
    Optional<BeliefNetwork> base =
        BaseModel.read(set, Stage.STATIC, BeliefNetwork.FORMAT, BeliefNetwork.class);
    Rows filtered =
        CorrelationFilter.apply(
            Rows.of(set, GROUPS), settings.number("maxCorrelation", 0, 1), MAX_FEATURES);
    Rows training =
        base.map(trained -> Rows.encode(trained.encoder().plus(filtered.encoder()), set.training()))
            .orElse(filtered);
    Rows validation = Rows.encode(training.encoder(), set.validation());
    Pca pca =
        base.isPresent()
            ? Pca.identity(training.width())
            : Pca.fit(training, settings.number("variance", 0.01, 1));
    INDArray inputs = pca.project(training);

    Random random = new Random(set.seed());
    Batches batches =
        new Batches(
            training.dampedWeights(settings.number("copyExponent", 0, 1)),
            Batches.sizeFor(training.list().size()),
            random);
    List<Pretraining.Result> stack =
        base.isPresent()
            ? List.of()
            : Pretraining.stack(
                inputs, widths, settings.count("pretrainEpochs", 0), batches, random, progress);
    FineTuning tuned =
        base.isPresent()
            ? resume(base.get(), training.width(), plan, set.seed())
            : new FineTuning(
                stack.stream().map(rbm -> rbm.layer().toAffine()).toList(),
                Layer.softmax(widths.get(widths.size() - 1), random).toAffine(),
                plan,
                set.seed());
    tuned.run(
        new FineTuning.Data(inputs.toFloatMatrix(), training.list()),
        new FineTuning.Data(pca.project(validation).toFloatMatrix(), validation.list()),
        batches,
        progress);

    List<Affine> hidden = new ArrayList<>(tuned.hidden());
    hidden.set(0, pca.foldInto(Layer.of(hidden.get(0))).toAffine());
    BeliefNetwork network =
        new BeliefNetwork(training.encoder(), List.copyOf(hidden), tuned.output());
    return new Fitted(network, pca, stack, tuned);
  }

  /**
   * Features that are new to the network start with no weight, so it starts with its old scores.
   */
  private static FineTuning resume(BeliefNetwork base, int width, FineTuning.Plan plan, long seed) {
    Affine first = base.hidden().get(0);
    float[][] weights = Arrays.copyOf(first.weights(), width);
    Arrays.fill(weights, first.weights().length, width, new float[first.bias().length]);
    List<Affine> hidden = new ArrayList<>(base.hidden());
    hidden.set(0, new Affine(weights, first.bias()));
    return new FineTuning(hidden, base.output(), plan, seed);
  }
}
