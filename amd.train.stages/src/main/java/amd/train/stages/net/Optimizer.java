package amd.train.stages.net;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.ndarray.INDArray;

/**
 * Adam (Kingma and Ba), over parameters from several networks. ND4J's own updater takes longer than
 * all the products of a small network.
 */
public final class Optimizer {
  private static final float MEAN_DECAY = 0.9f;
  private static final float SQUARE_DECAY = 0.999f;
  private static final float EPSILON = 1e-8f;

  /** Keeps the moments of an idle weight from decaying to subnormal numbers, which are slow. */
  private static final float TRICKLE = 1e-25f;

  /** So many values at a time stay in the processor's cache between the loops. */
  private static final int PIECE = 1024;

  private final List<Moved> all;
  private final double rate;
  private final float l2;
  private final float[] weights = new float[PIECE];
  private final float[] gradient = new float[PIECE];
  private final float[] zeros = new float[PIECE];
  private int steps;

  /** A parameter, with the moving means of its gradient and of that squared, piece by piece. */
  private record Moved(Block values, Block gradient, float[][] means, float[][] squares) {
    static Moved of(Parameter parameter) {
      int length = (int) parameter.values().length();
      Supplier<float[][]> pieces =
          () ->
              IntStream.iterate(length, left -> left > 0, left -> left - PIECE)
                  .mapToObj(left -> new float[Math.min(PIECE, left)])
                  .toArray(float[][]::new);
      return new Moved(
          new Block(parameter.values()),
          new Block(parameter.gradient()),
          pieces.get(),
          pieces.get());
    }
  }

  /** Takes the factor of a penalty on half the sum of all squared parameters. */
  public Optimizer(List<Parameter> parameters, double rate, double l2) {
    all = parameters.stream().map(Moved::of).toList();
    this.rate = rate;
    this.l2 = (float) l2;
  }

  /** Moves the parameters, and sets their gradients back to zero. */
  public void step() {
    steps++;
    float size =
        (float)
            (rate
                * Math.sqrt(1 - Math.pow(SQUARE_DECAY, steps))
                / (1 - Math.pow(MEAN_DECAY, steps)));
    for (Moved moved : all) {
      for (int piece = 0; piece < moved.means().length; piece++) {
        int from = piece * PIECE;
        int length = moved.means()[piece].length;
        moved.values().floats().get(from, weights, 0, length);
        moved.gradient().floats().get(from, gradient, 0, length).put(from, zeros, 0, length);
        move(moved.means()[piece], moved.squares()[piece], size);
        moved.values().floats().put(from, weights, 0, length);
      }
    }
  }

  /** The JIT turns only short loops into SIMD. */
  private void move(float[] means, float[] squares, float size) {
    for (int i = 0; i < means.length; i++) {
      float slope = gradient[i] + l2 * weights[i];
      means[i] = MEAN_DECAY * means[i] + (1 - MEAN_DECAY) * slope + TRICKLE;
      squares[i] = SQUARE_DECAY * squares[i] + (1 - SQUARE_DECAY) * slope * slope + TRICKLE;
    }
    for (int i = 0; i < means.length; i++) {
      weights[i] -= size * means[i] / ((float) Math.sqrt(squares[i]) + EPSILON);
    }
  }

  /** The weights that it moves. */
  public List<INDArray> values() {
    return all.stream().map(moved -> moved.values().array()).toList();
  }
}
