package amd.train.stages.dbn;

import amd.learn.Batches;
import java.util.Random;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;

/** A restricted Boltzmann machine with sigmoid hidden units. DL4J no longer has one. */
final class Rbm {
  private static final double RATE = 0.01;

  /** The kind of visible unit. */
  enum Visible {
    /** Of variance 1, for real-valued input. */
    GAUSSIAN,
    /** For the hidden probabilities of the machine below. */
    BERNOULLI
  }

  private final Visible visible;
  private final Layer up;
  private final INDArray visibleBias;
  private final Random random;

  Rbm(Visible visible, int visibleUnits, int hiddenUnits, Random random) {
    this.visible = visible;
    this.random = random;
    up = Layer.random(visibleUnits, hiddenUnits, random);
    visibleBias = Nd4j.zeros(DataType.FLOAT, 1, visibleUnits);
  }

  /** The weights and the hidden bias, which start a layer of the network. */
  Layer layer() {
    return up;
  }

  void trainEpoch(float[][] data, Batches batches) {
    for (int[] batch : batches.epoch()) {
      // A workspace reuses one block of native memory for every step's temporary arrays.
      MemoryWorkspace step = Nd4j.getWorkspaceManager().getAndActivateWorkspace("amd.rbm");
      try (step) {
        contrastiveDivergence(Nd4j.create(Batches.join(data, batch), batch.length, data[0].length));
      }
    }
  }

  /** The mean squared difference between data and its image through the hidden units. */
  double reconstructionError(INDArray data) {
    return reconstruct(up.sigmoid(data)).squaredDistance(data) / data.length();
  }

  /**
   * CD-1: {@code W += rate (v' h - v1' h1) / n}. As Hinton's practical guide advises, only the
   * hidden states that drive the reconstruction are sampled, and all else uses probabilities.
   */
  private void contrastiveDivergence(INDArray data) {
    INDArray hidden = up.sigmoid(data);
    INDArray reconstruction = reconstruct(sample(hidden));
    INDArray hiddenAgain = up.sigmoid(reconstruction);
    double rate = RATE / data.rows();
    Nd4j.gemm(data, hidden, up.weights(), true, false, rate, 1);
    Nd4j.gemm(reconstruction, hiddenAgain, up.weights(), true, false, -rate, 1);
    INDArray rates = Nd4j.valueArrayOf(new long[] {1, data.rows()}, rate, DataType.FLOAT);
    up.bias().addi(rates.mmul(hidden.subi(hiddenAgain)));
    visibleBias.addi(rates.mmul(reconstruction.rsubi(data)));
  }

  private INDArray reconstruct(INDArray hidden) {
    INDArray input = Nd4j.gemm(hidden, up.weights(), false, true).addiRowVector(visibleBias);
    return visible == Visible.GAUSSIAN ? input : Transforms.sigmoid(input, false);
  }

  private INDArray sample(INDArray probabilities) {
    float[] states = probabilities.data().asFloat();
    for (int i = 0; i < states.length; i++) {
      states[i] = random.nextFloat() < states[i] ? 1 : 0;
    }
    return Nd4j.create(states, probabilities.shape(), probabilities.ordering());
  }
}
