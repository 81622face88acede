package amd.stage.gru.model;

import amd.model.dense.Affine;
import amd.model.dense.Squash;
import java.util.Arrays;

/**
 * The gated recurrent unit. Each map reads the input with the state after it.
 *
 * <pre>
 * z = σ(Wz x + Uz h + bz)    r = σ(Wr x + Ur h + br)
 * c = tanh(Wc x + Uc (r ⊙ h) + bc)    h' = (1 − z) ⊙ h + z ⊙ c
 * </pre>
 *
 * @param gates gives the update gate z, and after it the reset gate r
 */
public record Cell(Affine gates, Affine candidate) {
  /** The size of the state. */
  public int units() {
    return candidate.bias().length;
  }

  /** The state after one more input. */
  public float[] next(float[] input, float[] state) {
    int units = state.length;
    float[] joined = Arrays.copyOf(input, input.length + units);
    System.arraycopy(state, 0, joined, input.length, units);
    float[] gate = Squash.sigmoid(gates.apply(joined));
    for (int i = 0; i < units; i++) {
      joined[input.length + i] *= gate[units + i];
    }
    float[] next = Squash.tanh(candidate.apply(joined));
    for (int i = 0; i < units; i++) {
      next[i] = state[i] + gate[i] * (next[i] - state[i]);
    }
    return next;
  }
}
