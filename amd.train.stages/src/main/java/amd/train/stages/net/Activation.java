package amd.train.stages.net;

import amd.model.dense.Squash;

/** What a layer's units make of their sums. It is the arithmetic that serves, too. */
public enum Activation {
  SIGMOID,
  TANH,
  RELU,
  IDENTITY;

  /** Applies it in place, and returns the array. */
  float[] apply(float[] sums) {
    return switch (this) {
      case SIGMOID -> Squash.sigmoid(sums);
      case TANH -> Squash.tanh(sums);
      case RELU -> Squash.rectify(sums);
      case IDENTITY -> sums;
    };
  }

  /** The gradient by the sums, from the units' outputs and the gradient by those. */
  float[] bySums(float[] outputs, float[] byOutputs) {
    float[] bySums = new float[outputs.length];
    for (int i = 0; i < bySums.length; i++) {
      bySums[i] = byOutputs[i] * slope(outputs[i]);
    }
    return bySums;
  }

  private float slope(float output) {
    return switch (this) {
      case SIGMOID -> output * (1 - output);
      case TANH -> 1 - output * output;
      case RELU -> output > 0 ? 1 : 0;
      case IDENTITY -> 1;
    };
  }
}
