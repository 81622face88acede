package amd.train.stages.gru;

import amd.model.dense.Affine;
import amd.model.trace.Sparse;
import amd.train.stages.net.Block;
import amd.train.stages.net.Parameter;
import amd.train.stages.net.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The map from a step's n-grams to the cell's input, over a batch of windows with the longest
 * first.
 */
final class Projection {
  private static final int SPREAD = 0x9e3779b9;

  private final int width;
  private final int tokens;
  private final float scale;
  private final Block weights;
  private final Block gradient;
  private final List<List<Sparse>> seen = new ArrayList<>();

  /** Training sees the inputs times a scale, which the served weights include. */
  Projection(Affine served, int tokens, float scale) {
    this.tokens = tokens;
    this.scale = scale;
    width = served.bias().length;
    weights = new Block(served.weights().length + 1, width).put(Weights.flatten(served));
    weights.array().divi(scale);
    gradient = new Block(served.weights().length + 1, width);
  }

  /** The rows of inputs at each step. Each window loses a random share of its longer n-grams. */
  float[][] forward(List<List<Sparse>> windows, double dropout, Random random) {
    seen.clear();
    windows.forEach(
        window -> seen.add(dropout == 0 ? window : thinned(window, dropout, random.nextInt())));
    float[] table = weights.get();
    float[][] inputs = new float[windows.get(0).size()][];
    int rows = windows.size();
    for (int t = 0; t < inputs.length; t++) {
      while (windows.get(rows - 1).size() <= t) {
        rows--;
      }
      inputs[t] = new float[rows * width];
      for (int row = 0; row < rows; row++) {
        Sparse step = seen.get(row).get(t);
        for (int i = 0; i < step.positions().length; i++) {
          addScaled(
              inputs[t], row * width, table, step.positions()[i] * width, scale * step.values()[i]);
        }
      }
    }
    return inputs;
  }

  /** Sets the gradient. The bias stays zero, since the cell has its own. */
  void backward(float[][] byInputs) {
    float[] table = new float[(int) gradient.array().length()];
    for (int row = 0; row < seen.size(); row++) {
      for (int t = 0; t < seen.get(row).size(); t++) {
        Sparse step = seen.get(row).get(t);
        for (int i = 0; i < step.positions().length; i++) {
          addScaled(
              table,
              step.positions()[i] * width,
              byInputs[t],
              row * width,
              scale * step.values()[i]);
        }
      }
    }
    gradient.put(table);
  }

  private void addScaled(float[] sum, int sumFrom, float[] row, int rowFrom, float factor) {
    for (int i = 0; i < width; i++) {
      sum[sumFrom + i] += factor * row[rowFrom + i];
    }
  }

  /** A hash decides, so that a run is dropped from the whole window or from none of it. */
  private List<Sparse> thinned(List<Sparse> window, double dropout, int salt) {
    long keptFrom = (long) (dropout * (1L << Integer.SIZE));
    float boost = (float) (1 / (1 - dropout));
    List<Sparse> thinned = new ArrayList<>();
    for (Sparse step : window) {
      int[] positions = new int[step.positions().length];
      float[] values = new float[positions.length];
      int size = 0;
      for (int i = 0; i < positions.length; i++) {
        int run = step.positions()[i];
        int hash = (run + salt) * SPREAD;
        positions[size] = run;
        values[size] = step.values()[i] * (run < tokens ? 1 : boost);
        size +=
            run < tokens
                    || Integer.toUnsignedLong((hash ^ (hash >>> Short.SIZE)) * SPREAD) >= keptFrom
                ? 1
                : 0;
      }
      thinned.add(new Sparse(Arrays.copyOf(positions, size), Arrays.copyOf(values, size)));
    }
    return thinned;
  }

  int width() {
    return width;
  }

  Parameter parameter() {
    return new Parameter(weights.array(), gradient.array());
  }

  Affine toAffine() {
    float[] table = weights.get();
    for (int i = 0; i < table.length; i++) {
      table[i] *= scale;
    }
    return Weights.toAffine(table, width);
  }
}
