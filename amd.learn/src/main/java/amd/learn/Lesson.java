package amd.learn;

import amd.api.sample.Sample;
import amd.api.train.TrainingSet;
import amd.model.classify.Classes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.factory.Nd4j;

/**
 * The cases on which a classifier is fitted by backpropagation, until validation stops improving.
 */
public record Lesson(
    List<Case> training, List<Case> validation, int classes, long seed, int batchSize) {
  /** The sequences of this many batches are sorted by length together, so that few are padded. */
  private static final int SORTED_BATCHES = 8;

  /** From here on, large batches learn as well, and Adam's step is most of a small one's time. */
  private static final int LARGE_FROM_ROWS = 4000;

  public Lesson {
    if (training.isEmpty() || validation.isEmpty()) {
      throw new IllegalArgumentException("too few rows have an input to train and validate on");
    }
  }

  /** With batches that suit the number of cases. */
  public Lesson(List<Case> training, List<Case> validation, int classes, long seed) {
    this(
        training,
        validation,
        classes,
        seed,
        training.size() < LARGE_FROM_ROWS ? Batches.USUAL : Batches.LARGE);
  }

  /** The same with another size of batch. */
  public Lesson inBatchesOf(int size) {
    return new Lesson(training, validation, classes, seed, size);
  }

  /** The cases of those examples of a training set that have an input. */
  public static Lesson of(
      TrainingSet set, Classes classes, Function<Sample, Optional<float[]>> encode) {
    return new Lesson(
        Case.of(set.training(), classes, encode),
        Case.of(set.validation(), classes, encode),
        classes.size(),
        set.seed());
  }

  /** Leaves the network with the parameters of its best epoch. */
  public void teach(MultiLayerNetwork network, int maxEpochs, Consumer<String> progress) {
    teach(network, maxEpochs, (values, random) -> values, progress);
  }

  /** The same, with each training input varied anew whenever it is drawn. */
  public void teach(
      MultiLayerNetwork network,
      int maxEpochs,
      BiFunction<float[], Random, float[]> vary,
      Consumer<String> progress) {
    Random random = new Random(seed);

    Batches batches =
        new Batches(training.stream().mapToDouble(Case::weight).toArray(), batchSize, random);
    EarlyStopping.run(
        List.of(network.params()),
        maxEpochs,
        epoch -> {
          List<Case> drawn = new ArrayList<>();
          batches.epochOf(training).forEach(drawn::addAll);
          for (List<Case> pool : Batches.inOrder(drawn, SORTED_BATCHES * batchSize)) {
            pool.replaceAll(each -> each.with(vary.apply(each.values(), random)));
            List<List<Case>> alike = new ArrayList<>(byLength(pool, batchSize));
            Collections.shuffle(alike, random);
            alike.forEach(batch -> network.fit(toDataSet(network, batch)));
          }
        },
        () -> loss(network),
        progress);
  }

  private static List<List<Case>> byLength(List<Case> cases, int size) {
    return Batches.inOrder(
        cases.stream().sorted(Comparator.comparingInt(each -> each.values().length)).toList(),
        size);
  }

  /** The network's probabilities for each case of a batch. */
  public float[][] predict(MultiLayerNetwork network, List<Case> batch) {
    DataSet data = toDataSet(network, batch);
    return network
        .output(data.getFeatures(), false, data.getFeaturesMaskArray(), null)
        .toFloatMatrix();
  }

  private double loss(MultiLayerNetwork network) {
    double sum = 0;
    for (List<Case> batch : byLength(validation, Batches.LARGE)) {
      float[][] predicted = predict(network, batch);
      for (int i = 0; i < predicted.length; i++) {
        sum += batch.get(i).loss(predicted[i]);
      }
    }
    return sum / validation.stream().mapToDouble(Case::weight).sum();
  }

  private DataSet toDataSet(MultiLayerNetwork network, List<Case> batch) {
    int rows = batch.size();
    int width = batch.stream().mapToInt(each -> each.values().length).max().orElseThrow();
    boolean sequences = network.getLayer(0).conf().getLayer() instanceof EmbeddingSequenceLayer;
    float[] values = new float[rows * width];
    float[] mask = new float[sequences ? rows * width : 0];
    float[] targets = new float[rows * classes];
    for (int i = 0; i < rows; i++) {
      float[] row = batch.get(i).values();
      System.arraycopy(row, 0, values, i * width, row.length);
      if (sequences) {
        Arrays.fill(mask, i * width, i * width + row.length, 1);
      }
      targets[i * classes + batch.get(i).target()] = 1;
    }
    return new DataSet(
        Nd4j.create(values, rows, width),
        Nd4j.create(targets, rows, classes),
        sequences ? Nd4j.create(mask, rows, width) : null,
        null);
  }
}
