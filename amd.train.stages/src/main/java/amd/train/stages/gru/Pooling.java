package amd.train.stages.gru;

import amd.train.stages.net.Block;
import amd.train.stages.net.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * From the steps of each window to one row: the states weighted by attention, the greatest state of
 * each unit, and the sum of the inputs.
 */
final class Pooling {
  private final int units;
  private final int inputs;
  private final Block attention;
  private final Block gradient;
  private final List<Tape> tapes = new ArrayList<>();
  private float[][] states = {};

  /** For one window: each step's share of the attention, and each unit's greatest step. */
  private record Tape(float[] shares, int[] peaks) {}

  Pooling(float[] attention, int inputs) {
    units = attention.length;
    this.inputs = inputs;
    this.attention = new Block(1, units).put(attention);
    gradient = new Block(1, units);
  }

  int width() {
    return 2 * units + inputs;
  }

  /** Takes the rows at each step, and the length of each window. */
  float[] forward(float[][] input, float[][] stateRows, int[] lengths) {
    states = stateRows;
    tapes.clear();
    float[] query = attention.get();
    float[] pooled = new float[lengths.length * width()];
    for (int row = 0; row < lengths.length; row++) {
      Tape tape = new Tape(shares(query, row, lengths[row]), new int[units]);
      int at = row * width();
      System.arraycopy(states[0], row * units, pooled, at + units, units);
      for (int t = 0; t < lengths[row]; t++) {
        for (int i = 0; i < units; i++) {
          float state = states[t][row * units + i];
          pooled[at + i] += tape.shares()[t] * state;
          if (state > pooled[at + units + i]) {
            pooled[at + units + i] = state;
            tape.peaks()[i] = t;
          }
        }
        for (int i = 0; i < inputs; i++) {
          pooled[at + 2 * units + i] += input[t][row * inputs + i];
        }
      }
      tapes.add(tape);
    }
    return pooled;
  }

  private float[] shares(float[] query, int row, int length) {
    double[] weights = new double[length];
    Arrays.setAll(weights, t -> Math.exp(dot(query, 0, t, row)));
    double sum = Arrays.stream(weights).sum();
    float[] shares = new float[length];
    for (int t = 0; t < length; t++) {
      shares[t] = (float) (weights[t] / sum);
    }
    return shares;
  }

  /** Sets the gradient by the attention, and returns that by the states. */
  float[][] backward(float[] byPooled) {
    float[] query = attention.get();
    float[] byQuery = new float[units];
    float[][] byStates = new float[states.length][];
    Arrays.setAll(byStates, t -> new float[states[t].length]);
    for (int row = 0; row < tapes.size(); row++) {
      float[] shares = tapes.get(row).shares();
      int at = row * width();
      float[] byShares = new float[shares.length];
      float mean = 0;
      for (int t = 0; t < shares.length; t++) {
        byShares[t] = dot(byPooled, at, t, row);
        mean += shares[t] * byShares[t];
      }
      for (int t = 0; t < shares.length; t++) {
        float byLogWeight = shares[t] * (byShares[t] - mean);
        for (int i = 0; i < units; i++) {
          byStates[t][row * units + i] = shares[t] * byPooled[at + i] + byLogWeight * query[i];
          byQuery[i] += byLogWeight * states[t][row * units + i];
        }
      }
      for (int i = 0; i < units; i++) {
        byStates[tapes.get(row).peaks()[i]][row * units + i] += byPooled[at + units + i];
      }
    }
    gradient.put(byQuery);
    return byStates;
  }

  /** Adds what reaches the inputs through their sum. */
  void addByInputs(float[] byPooled, float[][] byInputs) {
    for (float[] step : byInputs) {
      for (int row = 0; row < step.length / inputs; row++) {
        for (int i = 0; i < inputs; i++) {
          step[row * inputs + i] += byPooled[row * width() + 2 * units + i];
        }
      }
    }
  }

  private float dot(float[] vector, int from, int t, int row) {
    float sum = 0;
    for (int i = 0; i < units; i++) {
      sum += vector[from + i] * states[t][row * units + i];
    }
    return sum;
  }

  Parameter parameter() {
    return new Parameter(attention.array(), gradient.array());
  }

  float[] attention() {
    return attention.get();
  }
}
