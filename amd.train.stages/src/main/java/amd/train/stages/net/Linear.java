package amd.train.stages.net;

import amd.model.dense.Affine;
import java.util.HashMap;
import java.util.Map;

/**
 * A linear map that learns, multiplied on ND4J. Each input row ends in a 1, for the bias. Its
 * native matrices are kept, since making one costs more than a product.
 */
public final class Linear {
  private final int inputs;
  private final int outputs;
  private final Block weights;
  private final Block gradient;
  private final Map<Integer, Staging> stagings = new HashMap<>();

  /** The matrices for one number of rows, and the products on them. */
  private record Staging(Block in, Block out, Product forward, Product byRows, Product byWeights) {}

  /** Starts from a served map. */
  public Linear(Affine map) {
    inputs = map.weights().length + 1;
    outputs = map.bias().length;
    weights = new Block(inputs, outputs).put(Weights.flatten(map));
    gradient = new Block(inputs, outputs);
  }

  /** The width of a row that goes in, with its 1. */
  int inputs() {
    return inputs;
  }

  int outputs() {
    return outputs;
  }

  /** Maps rows. */
  public float[] forward(float[] rows) {
    Staging staging = stage(rows);
    staging.forward().run();
    return staging.out().get();
  }

  /** Adds to the gradient by the weights, and returns that by the rows. */
  public float[] backward(float[] rows, float[] byOutput) {
    Staging staging = addGradient(rows, byOutput);
    staging.byRows().run();
    return staging.in().get();
  }

  /** The same for a first layer, whose rows learn nothing. */
  void learn(float[] rows, float[] byOutput) {
    addGradient(rows, byOutput);
  }

  private Staging addGradient(float[] rows, float[] byOutput) {
    Staging staging = stage(rows);
    staging.out().put(byOutput);
    staging.byWeights().run();
    return staging;
  }

  private Staging stage(float[] rows) {
    Staging staging = stagings.computeIfAbsent(rows.length / inputs, this::newStaging);
    staging.in().put(rows);
    return staging;
  }

  private Staging newStaging(int rows) {
    Block in = new Block(rows, inputs);
    Block out = new Block(rows, outputs);
    return new Staging(
        in,
        out,
        Product.of(weights, in, out),
        Product.ofTransposed(weights, out, in),
        Product.addingOuter(out, in, gradient));
  }

  /** Its weights and bias. */
  public Parameter parameter() {
    return new Parameter(weights.array(), gradient.array());
  }

  /** The map as it is now. */
  public Affine toAffine() {
    return Weights.toAffine(weights.get(), outputs);
  }
}
