package amd.train.stages.dbn;

import amd.model.dense.Affine;
import java.util.Random;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;

/**
 * A dense layer's parameters on ND4J.
 *
 * @param weights a row for each input
 * @param bias one row
 */
record Layer(INDArray weights, INDArray bias) {

  /** Normal weights with Glorot's variance, and no bias. */
  static Layer random(int inputs, int outputs, Random random) {
    float[][] weights = new float[inputs][outputs];
    double deviation = Math.sqrt(2.0 / (inputs + outputs));
    for (float[] row : weights) {
      for (int i = 0; i < outputs; i++) {
        row[i] = (float) (deviation * random.nextGaussian());
      }
    }
    return new Layer(Nd4j.create(weights).dup('f'), Nd4j.zeros(DataType.FLOAT, 1, outputs));
  }

  /** A random softmax over two classes, as the one difference of its logits. */
  static Layer softmax(int inputs, Random random) {
    INDArray logits = random(inputs, 2, random).weights();
    return new Layer(
        logits.mmul(Nd4j.create(new float[] {-1, 1}, 2, 1)), Nd4j.zeros(DataType.FLOAT, 1, 1));
  }

  static Layer of(Affine served) {
    return new Layer(Nd4j.create(served.weights()), Nd4j.create(new float[][] {served.bias()}));
  }

  INDArray sigmoid(INDArray inputs) {
    return Transforms.sigmoid(inputs.mmul(weights).addiRowVector(bias), false);
  }

  Affine toAffine() {
    return new Affine(weights.toFloatMatrix(), bias.toFloatVector());
  }
}
