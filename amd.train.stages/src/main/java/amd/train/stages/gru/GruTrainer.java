package amd.train.stages.gru;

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
import amd.model.trace.Ngrams;
import amd.stage.gru.model.GruModel;
import amd.stage.gru.model.GruNetwork;
import amd.train.stages.net.Optimizer;
import amd.train.stages.net.Softmax;
import amd.train.stages.rows.BaseModel;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;

/** Trains the recurrent network, on the examples that have a trace. */
@Component(property = {Stage.ROLE + "=" + Stage.DYNAMIC, ModelLoader.KIND + "=" + GruModel.KIND})
public final class GruTrainer implements Trainer {
  private static final double ADAM_RATE = 0.002;

  /** Calibration will tame a network that is too sure of itself, by some such factor. */
  private static final double[] SLOPES = {1, 0.8, 0.64, 0.5, 0.4, 0.32, 0.25, 0.2};

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "ngramLength",
        "5",
        "ngrams",
        "32000",
        "inputs",
        "16",
        "units",
        "64",
        "window",
        "100",
        "ngramDropout",
        "0.5",
        "dropout",
        "0.2",
        "maxEpochs",
        "50");
  }

  @Override
  public boolean canTrain(TrainingSet set) {
    return set.training().stream().anyMatch(Traces::has);
  }

  @Override
  public Draft train(TrainingSet set, Consumer<String> progress) {
    Settings settings = new Settings(GruModel.KIND, set.settings());
    GruBranch.Dropout dropout =
        new GruBranch.Dropout(
            settings.number("ngramDropout", 0, 0.9), settings.number("dropout", 0, 0.9));
    int maxEpochs = settings.count("maxEpochs", 1);
    Backend.useCallingThreadOnly();
    progress.accept("finding common runs of events");
    Random random = new Random(set.seed());
    GruNetwork start =
        BaseModel.read(set, Stage.DYNAMIC, GruModel.FORMAT, GruModel.class)
            .map(GruModel::network)
            .orElseGet(
                () ->
                    untrained(
                        set.training().stream().filter(Traces::has).toList(), settings, random));
    List<Recorded> training = encode(set.training(), start, "training");
    List<Recorded> validation =
        LengthMatch.cut(encode(set.validation(), start, "validation"), random);

    GruBranch branch = new GruBranch(start, training, dropout, set.seed());
    Optimizer optimizer = new Optimizer(branch.parameters(), ADAM_RATE, 0);
    Batches batches = Batches.of(training.stream().map(Recorded::example).toList(), random);
    EarlyStopping.run(
        optimizer.values(),
        maxEpochs,
        epoch ->
            trainEpoch(
                branch, optimizer, batches.epochOf(LengthMatch.cut(training, random)), epoch),
        () -> loss(branch, validation),
        progress);
    return GruDraft.of(branch.toNetwork(), dropout, set.validation());
  }

  private static GruNetwork untrained(List<Example> examples, Settings settings, Random random) {
    Shape shape =
        new Shape(
            settings.count("inputs", 1), settings.count("units", 2), settings.count("window", 1));
    Ngrams ngrams =
        NgramSearch.fit(examples, settings.count("ngramLength", 1), settings.count("ngrams", 1));
    return shape.untrained(ngrams, Survey.of(examples, ngrams), random);
  }

  static List<Recorded> encode(List<Example> examples, GruNetwork network, String part) {
    List<Recorded> rows =
        examples.stream().flatMap(example -> Recorded.of(example, network).stream()).toList();
    if (rows.stream().map(row -> row.example().malware()).distinct().count() < 2) {
      throw new IllegalArgumentException(
          "too few recordings of one kind: the "
              + part
              + " rows need some of benign apps and some of malware");
    }
    return rows;
  }

  static void trainEpoch(
      GruBranch branch, Optimizer optimizer, List<List<Recorded>> batches, int epoch) {
    for (List<Recorded> batch : batches) {
      float[] embeddings = branch.embed(branch.trainingWindows(batch, epoch), true);
      branch.backward(
          branch.softmax().learn(embeddings, batch.stream().map(Recorded::example).toList(), 1));
      optimizer.step();
    }
  }

  /**
   * The cross-entropy at the best of the slopes. The raw one rises while the ranking still gains.
   */
  private static double loss(GruBranch branch, List<Recorded> rows) {
    FloatBuffer logOdds = FloatBuffer.allocate(rows.size());
    for (List<Recorded> batch : Batches.inOrder(rows, Batches.LARGE)) {
      logOdds.put(branch.softmax().logOdds(branch.embed(branch.worstWindows(batch), false)));
    }
    List<Example> examples = rows.stream().map(Recorded::example).toList();
    return Arrays.stream(SLOPES)
            .map(slope -> Softmax.crossEntropy(logOdds.array(), slope, examples))
            .min()
            .orElseThrow()
        / rows.size();
  }
}
