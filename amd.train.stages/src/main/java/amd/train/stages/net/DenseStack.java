package amd.train.stages.net;

import amd.model.dense.Affine;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Dense layers whose error comes from outside. Rows go in and out as flat arrays. A step of DL4J's
 * own layers takes several times as long as its products, so these call ND4J directly.
 */
public final class DenseStack {
  private final List<Linear> layers;
  private final Activation activation;
  private final float dropout;
  private final SplittableRandom random;

  /** What each layer read and gave in the last pass, and the factor on each input of the first. */
  private final float[][] inputs;

  private final float[][] outputs;
  private float[] kept = {};

  /**
   * Starts from served layers.
   *
   * @param dropout the share of the first layer's inputs that each training step leaves out
   */
  public DenseStack(List<Affine> layers, Activation activation, double dropout, long seed) {
    this.layers = layers.stream().map(Linear::new).toList();
    this.activation = activation;
    this.dropout = (float) dropout;
    random = new SplittableRandom(seed);
    inputs = new float[layers.size()][];
    outputs = new float[layers.size()][];
  }

  /** The width of a row that comes out. */
  public int outputs() {
    return layers.get(layers.size() - 1).outputs();
  }

  /** Maps rows. The caller must not change the result before {@link #backward}. */
  public float[] forward(float[] rows, boolean training) {
    kept = new float[training && dropout > 0 ? rows.length : 0];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = random.nextFloat() < dropout ? 0 : 1 / (1 - dropout);
    }
    float[] units = dropping(rows);
    for (int i = 0; i < layers.size(); i++) {
      int width = layers.get(i).inputs();
      inputs[i] = resized(units, width - 1, width);
      units = activation.apply(layers.get(i).forward(inputs[i]));
      outputs[i] = units;
    }
    return units;
  }

  /** Adds to the gradient, from that by the last output, and returns that by the last input. */
  public float[] backward(float[] byOutput) {
    return dropping(byInput(0, byFirstSums(byOutput)));
  }

  /** The same, where the input is data. */
  public void learn(float[] byOutput) {
    layers.get(0).learn(inputs[0], byFirstSums(byOutput));
  }

  private float[] byFirstSums(float[] byOutput) {
    float[] byUnits = byOutput;
    for (int i = layers.size() - 1; i > 0; i--) {
      byUnits = byInput(i, activation.bySums(outputs[i], byUnits));
    }
    return activation.bySums(outputs[0], byUnits);
  }

  private float[] byInput(int layer, float[] bySums) {
    int width = layers.get(layer).inputs();
    return resized(layers.get(layer).backward(inputs[layer], bySums), width, width - 1);
  }

  private float[] dropping(float[] rows) {
    float[] rest = rows.clone();
    for (int i = 0; i < kept.length; i++) {
      rest[i] *= kept[i];
    }
    return rest;
  }

  /** Rows that are cut, or filled up with ones, to another width. */
  private static float[] resized(float[] rows, int from, int to) {
    float[] resized = new float[rows.length / from * to];
    Arrays.fill(resized, 1);
    for (int row = 0; row < rows.length / from; row++) {
      System.arraycopy(rows, row * from, resized, row * to, Math.min(from, to));
    }
    return resized;
  }

  /** Those of each layer. */
  public List<Parameter> parameters() {
    return layers.stream().map(Linear::parameter).toList();
  }

  /** The layers as they are now. */
  public List<Affine> layers() {
    return layers.stream().map(Linear::toAffine).toList();
  }
}
