package amd.train.stages.net;

import org.nd4j.linalg.api.ndarray.INDArray;

/** Weights, and the gradient of the loss by them, in the same shape. */
public record Parameter(INDArray values, INDArray gradient) {}
