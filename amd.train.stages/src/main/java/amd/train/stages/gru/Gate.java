package amd.train.stages.gru;

import amd.model.dense.Affine;
import amd.train.stages.net.Block;
import amd.train.stages.net.Parameter;
import amd.train.stages.net.Weights;
import java.util.HashMap;
import java.util.Map;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * One of the cell's linear maps, multiplied on ND4J. Each input row ends in a 1, for the bias. Its
 * native matrices are kept, since making one costs more than a product.
 */
final class Gate {
  private final int inputs;
  private final int outputs;
  private final Block weights;
  private final Block gradient;
  private final Map<Integer, Staging> stagings = new HashMap<>();

  private record Staging(Block in, Block out) {}

  Gate(Affine map) {
    inputs = map.weights().length + 1;
    outputs = map.bias().length;
    weights = new Block(inputs, outputs).put(Weights.flatten(map));
    gradient = new Block(inputs, outputs);
  }

  float[] forward(float[] rows) {
    Staging staging = stage(rows);
    Nd4j.gemm(weights.array(), staging.in().array(), staging.out().array(), false, false, 1, 0);
    return staging.out().get();
  }

  /** Adds to the gradient by the weights, and returns that by the rows. */
  float[] backward(float[] rows, float[] byOutput) {
    Staging staging = stage(rows);
    INDArray errors = staging.out().put(byOutput).array();
    Nd4j.gemm(errors, staging.in().array(), gradient.array(), false, true, 1, 1);
    Nd4j.gemm(weights.array(), errors, staging.in().array(), true, false, 1, 0);
    return staging.in().get();
  }

  private Staging stage(float[] rows) {
    Staging staging =
        stagings.computeIfAbsent(
            rows.length / inputs,
            count -> new Staging(new Block(count, inputs), new Block(count, outputs)));
    staging.in().put(rows);
    return staging;
  }

  Parameter parameter() {
    return new Parameter(weights.array(), gradient.array());
  }

  Affine toAffine() {
    return Weights.toAffine(weights.get(), outputs);
  }
}
