package amd.train.stages.gru;

import amd.learn.Batches;
import amd.model.trace.Sparse;
import amd.stage.gru.model.GruNetwork;
import amd.train.stages.net.Activation;
import amd.train.stages.net.DenseStack;
import amd.train.stages.net.Parameter;
import amd.train.stages.net.Softmax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A {@link GruNetwork} in a form that can learn. Rows come out in the order in which they went in.
 */
public final class GruBranch {
  /** The inputs are scaled so that those of a window add up to a vector of about this length. */
  private static final double INPUT_NORM = 6;

  /** How many windows are run at once to find the most suspicious. */
  private static final int CHUNK = 128;

  /** An untrained network must meet a late payload before it can find that window suspicious. */
  private static final int EXPLORING_EPOCHS = 3;

  private final GruNetwork start;
  private final Dropout dropout;
  private final Random random;
  private final Projection projection;
  private final Recurrence recurrence;
  private final Pooling pooling;
  private final DenseStack dense;
  private final Softmax softmax;

  /** The place in the last batch of each of its windows, from the longest to the shortest. */
  private int[] order = {};

  /**
   * The shares of the longer n-grams, and of the pooled values, that each training step leaves out.
   */
  public record Dropout(double ngrams, double pooled) {}

  /** Starts from a network's weights, and takes the scale of its inputs from the training rows. */
  public GruBranch(GruNetwork start, List<Recorded> training, Dropout dropout, long seed) {
    this.start = start;
    this.dropout = dropout;
    random = new Random(seed);
    double norm =
        training.stream().mapToDouble(row -> norm(row.windows().get(0))).average().orElseThrow();
    projection =
        new Projection(
            start.projection(),
            start.ngrams().tokens().size(),
            (float) (INPUT_NORM / Math.max(1, norm)));
    recurrence = new Recurrence(start.cell());
    pooling = new Pooling(start.attention(), projection.width());
    dense = new DenseStack(List.of(start.dense()), Activation.TANH, dropout.pooled(), seed);
    softmax = new Softmax(start.output());
  }

  private double norm(List<Sparse> window) {
    double[] sums = new double[start.ngrams().size()];
    for (Sparse step : window) {
      for (int i = 0; i < step.positions().length; i++) {
        sums[step.positions()[i]] += step.values()[i];
      }
    }
    return Math.sqrt(Arrays.stream(sums).map(sum -> sum * sum).sum());
  }

  /** The window of each row that would decide its score now. */
  public List<List<Sparse>> worstWindows(List<Recorded> rows) {
    List<List<Sparse>> worst =
        new ArrayList<>(rows.stream().map(row -> row.windows().get(0)).toList());
    List<Map.Entry<Integer, List<Sparse>>> rivals = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      for (int i = 0;
          rows.get(row).windows().size() > 1 && i < rows.get(row).windows().size();
          i++) {
        rivals.add(Map.entry(row, rows.get(row).windows().get(i)));
      }
    }
    double[] highest = new double[rows.size()];
    Arrays.fill(highest, Double.NEGATIVE_INFINITY);
    for (List<Map.Entry<Integer, List<Sparse>>> chunk : Batches.inOrder(rivals, CHUNK)) {
      float[] logOdds =
          softmax.logOdds(embed(chunk.stream().map(Map.Entry::getValue).toList(), false));
      for (int i = 0; i < logOdds.length; i++) {
        int row = chunk.get(i).getKey();
        if (logOdds[i] > highest[row]) {
          highest[row] = logOdds[i];
          worst.set(row, chunk.get(i).getValue());
        }
      }
    }
    return worst;
  }

  /** The window of each row to learn from: a random one in the first epochs, and then the worst. */
  public List<List<Sparse>> trainingWindows(List<Recorded> rows, int epoch) {
    if (epoch > EXPLORING_EPOCHS) {
      return worstWindows(rows);
    }
    return rows.stream()
        .map(row -> row.windows().get(random.nextInt(row.windows().size())))
        .toList();
  }

  /** The embedding of each window. */
  public float[] embed(List<List<Sparse>> windows, boolean training) {
    order =
        IntStream.range(0, windows.size())
            .boxed()
            .sorted(Comparator.comparingInt(i -> -windows.get(i).size()))
            .mapToInt(Integer::intValue)
            .toArray();
    List<List<Sparse>> sorted = Arrays.stream(order).mapToObj(windows::get).toList();
    float[][] inputs = projection.forward(sorted, training ? dropout.ngrams() : 0, random);
    float[] pooled =
        pooling.forward(
            inputs, recurrence.forward(inputs), sorted.stream().mapToInt(List::size).toArray());
    float[] unsorted = new float[pooled.length];
    for (int i = 0; i < order.length; i++) {
      System.arraycopy(
          pooled, i * pooling.width(), unsorted, order[i] * pooling.width(), pooling.width());
    }
    return dense.forward(unsorted, training);
  }

  /** Sets all gradients but the softmax's, from that by the last embeddings. */
  public void backward(float[] byEmbeddings) {
    float[] unsorted = dense.backward(byEmbeddings);
    float[] byPooled = new float[unsorted.length];
    for (int i = 0; i < order.length; i++) {
      System.arraycopy(
          unsorted, order[i] * pooling.width(), byPooled, i * pooling.width(), pooling.width());
    }
    float[][] byInputs = recurrence.backward(pooling.backward(byPooled));
    pooling.addByInputs(byPooled, byInputs);
    projection.backward(byInputs);
  }

  /** The branch's own output. */
  public Softmax softmax() {
    return softmax;
  }

  /** The width of an embedding. */
  public int width() {
    return dense.outputs();
  }

  /** All that it learns. */
  public List<Parameter> parameters() {
    List<Parameter> all = new ArrayList<>(recurrence.parameters());
    all.addAll(dense.parameters());
    all.addAll(List.of(projection.parameter(), pooling.parameter(), softmax.parameter()));
    return all;
  }

  /** The network as it would serve now. */
  public GruNetwork toNetwork() {
    return new GruNetwork(
        start.ngrams(),
        start.experience(),
        start.windowSteps(),
        projection.toAffine(),
        recurrence.toCell(),
        pooling.attention(),
        dense.layers().get(0),
        softmax.toAffine());
  }
}
