package amd.train.stages.gru;

import amd.model.dense.Squash;
import amd.stage.gru.model.Cell;
import amd.train.stages.net.Linear;
import amd.train.stages.net.Parameter;
import java.util.ArrayList;
import java.util.List;

/**
 * The {@link Cell} over a batch of sequences, with backpropagation through time. DL4J has no such
 * layer, and SameDiff's gives wrong gradients. The longest sequences come first, so those that
 * still run at a step are the first rows.
 */
final class Recurrence {
  /**
   * Rows are padded to a multiple of this, which BLAS's kernels like, and which few matrices serve.
   */
  private static final int ROW_MULTIPLE = 4;

  private final Linear gates;
  private final Linear candidate;
  private final int inputs;
  private final int units;

  /** The width of a row that a gate reads: the input, the state and a 1. */
  private final int width;

  private final List<Tape> tapes = new ArrayList<>();

  /** What one step computed, and its backward pass needs. */
  private record Tape(int rows, float[] joined, float[] gate, float[] reset, float[] proposal) {}

  Recurrence(Cell cell) {
    gates = new Linear(cell.gates());
    candidate = new Linear(cell.candidate());
    units = cell.units();
    inputs = cell.candidate().weights().length - units;
    width = inputs + units + 1;
  }

  /** Takes the rows of inputs at each step, and returns the rows of states. */
  float[][] forward(float[][] input) {
    tapes.clear();
    float[][] states = new float[input.length][];
    for (int t = 0; t < input.length; t++) {
      states[t] =
          step(input[t], t == 0 ? new float[input[0].length / inputs * units] : states[t - 1]);
    }
    return states;
  }

  private float[] step(float[] input, float[] before) {
    int rows = input.length / inputs;
    float[] joined = new float[padded(rows) * width];
    for (int row = 0; row < rows; row++) {
      System.arraycopy(input, row * inputs, joined, row * width, inputs);
      System.arraycopy(before, row * units, joined, row * width + inputs, units);
      joined[row * width + width - 1] = 1;
    }
    float[] gate = Squash.sigmoid(gates.forward(joined));
    float[] reset = joined.clone();
    for (int row = 0; row < rows; row++) {
      for (int i = 0; i < units; i++) {
        reset[row * width + inputs + i] *= gate[(2 * row + 1) * units + i];
      }
    }
    float[] proposal = Squash.tanh(candidate.forward(reset));
    float[] state = new float[rows * units];
    for (int row = 0; row < rows; row++) {
      for (int i = row * units; i < (row + 1) * units; i++) {
        state[i] = before[i] + gate[i + row * units] * (proposal[i] - before[i]);
      }
    }
    tapes.add(new Tape(rows, joined, gate, reset, proposal));
    return state;
  }

  /** Takes the gradient by the states, which it uses up, and returns that by the inputs. */
  float[][] backward(float[][] byStates) {
    float[][] byInputs = new float[byStates.length][];
    for (int t = byStates.length - 1; t >= 0; t--) {
      byInputs[t] =
          stepBack(
              tapes.get(t), byStates[t], t == 0 ? new float[byStates[0].length] : byStates[t - 1]);
    }
    return byInputs;
  }

  /** Adds to the gradient by the state before, and returns that by the input. */
  private float[] stepBack(Tape tape, float[] byState, float[] byBefore) {
    float[] gate = tape.gate();
    float[] joined = tape.joined();
    float[] byProposal = new float[tape.proposal().length];
    float[] byGate = new float[gate.length];
    for (int row = 0; row < tape.rows(); row++) {
      for (int i = 0; i < units; i++) {
        int unit = row * units + i;
        float update = gate[2 * row * units + i];
        float proposal = tape.proposal()[unit];
        byProposal[unit] = byState[unit] * update * (1 - proposal * proposal);
        byGate[2 * row * units + i] =
            byState[unit] * (proposal - joined[row * width + inputs + i]) * update * (1 - update);
        byBefore[unit] += byState[unit] * (1 - update);
      }
    }
    float[] byReset = candidate.backward(tape.reset(), byProposal);
    for (int row = 0; row < tape.rows(); row++) {
      for (int i = 0; i < units; i++) {
        int state = row * width + inputs + i;
        float reset = gate[(2 * row + 1) * units + i];
        byGate[(2 * row + 1) * units + i] = byReset[state] * joined[state] * reset * (1 - reset);
        byBefore[row * units + i] += byReset[state] * reset;
      }
    }
    float[] byJoined = gates.backward(joined, byGate);
    float[] byInput = new float[tape.rows() * inputs];
    for (int row = 0; row < tape.rows(); row++) {
      for (int i = 0; i < inputs; i++) {
        byInput[row * inputs + i] = byJoined[row * width + i] + byReset[row * width + i];
      }
      for (int i = 0; i < units; i++) {
        byBefore[row * units + i] += byJoined[row * width + inputs + i];
      }
    }
    return byInput;
  }

  private static int padded(int rows) {
    return (rows + ROW_MULTIPLE - 1) / ROW_MULTIPLE * ROW_MULTIPLE;
  }

  List<Parameter> parameters() {
    return List.of(gates.parameter(), candidate.parameter());
  }

  Cell toCell() {
    return new Cell(gates.toAffine(), candidate.toAffine());
  }
}
