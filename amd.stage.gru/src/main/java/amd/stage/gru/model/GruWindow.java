package amd.stage.gru.model;

import amd.model.dense.Squash;
import amd.model.trace.SequenceNetwork;
import amd.model.trace.Sparse;
import java.util.Arrays;

/** The network's state within one window. Pooling is kept up to date, so every step has a score. */
final class GruWindow implements SequenceNetwork.Window {
  private final GruNetwork network;
  private final double[] attended;
  private final float[] greatest;
  private final float[] inputSum;
  private float[] state;
  private double attentionSum;

  GruWindow(GruNetwork network) {
    this.network = network;
    state = new float[network.cell().units()];
    attended = new double[state.length];
    greatest = new float[state.length];
    inputSum = new float[network.projection().bias().length];
    Arrays.fill(greatest, -1);
  }

  @Override
  public SequenceNetwork.Output add(Sparse step) {
    float[] input = network.projection().apply(step.positions(), step.values());
    state = network.cell().next(input, state);

    double logWeight = 0;
    for (int i = 0; i < state.length; i++) {
      logWeight += network.attention()[i] * state[i];
    }
    double weight = Math.exp(logWeight);
    attentionSum += weight;
    for (int i = 0; i < state.length; i++) {
      attended[i] += weight * state[i];
      greatest[i] = Math.max(greatest[i], state[i]);
    }
    for (int i = 0; i < input.length; i++) {
      inputSum[i] += input[i];
    }
    float[] embedding = embedding();
    return new SequenceNetwork.Output(
        network.output().apply(embedding)[0], embedding, weight, state);
  }

  /** The dense layer's view of the window so far. */
  private float[] embedding() {
    int units = state.length;
    float[] pooled = new float[2 * units + inputSum.length];
    double share = 1 / attentionSum;
    for (int i = 0; i < units; i++) {
      pooled[i] = (float) (attended[i] * share);
    }
    System.arraycopy(greatest, 0, pooled, units, units);
    System.arraycopy(inputSum, 0, pooled, 2 * units, inputSum.length);
    return Squash.tanh(network.dense().apply(pooled));
  }
}
