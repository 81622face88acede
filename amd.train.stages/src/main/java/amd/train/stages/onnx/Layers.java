package amd.train.stages.onnx;

import amd.api.internal.lab.Exporter;
import amd.learn.onnx.Graph;
import amd.learn.onnx.Tensors;
import amd.model.dense.Affine;
import amd.train.stages.net.Weights;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import onnx.Onnx;

/**
 * Adds dense layers to a graph, with their weights pruned and rounded. It notes what that costs.
 */
final class Layers {
  /** A sigmoid or a tanh of more than this is 0 or 1 to within a millionth. */
  static final double SATURATED = 16;

  /** A product before its bias is added. */
  private static final double PRODUCT = 64;

  /** How far a stored weight may be from its source, as a share of its layer's largest. */
  private static final double TOLERANCE = 0.01;

  private final Graph graph;
  private final Exporter.Precision precision;
  private final double pruned;
  private boolean withinTolerance = true;

  Layers(Graph graph, Exporter.Precision precision, double pruned) {
    this.graph = graph;
    this.precision = precision;
    this.pruned = pruned;
  }

  /**
   * Whether the graph's embeddings may pass for those of its source. Rounding alone never breaks
   * it.
   */
  boolean isWithinTolerance() {
    return withinTolerance;
  }

  String affine(String input, Affine layer, double bound) {
    String product = graph.op("MatMul", PRODUCT, input, matrix(layer.weights()));
    String bias =
        graph.bounded(
            graph.constant(Tensors.floats(layer.bias(), layer.bias().length)),
            largest(layer.bias()));
    return graph.op("Add", bound, product, bias);
  }

  String matrix(float[][] rows) {
    int width = rows[0].length;
    float[] weights =
        prune(Weights.flatten(new Affine(rows, new float[width])), rows.length * width);
    return switch (precision) {
      case FP32 -> graph.constant(Tensors.floats(weights, rows.length, width));
      case FP16 ->
          graph.node(
              "Cast",
              Map.of("to", Onnx.TensorProto.DataType.FLOAT_VALUE),
              graph.constant(Tensors.halves(weights, rows.length, width)));
      case INT8 -> quantised(weights, width, width);
      case QNN -> quantised(weights, width, 1); // Hexagon takes one scale for a whole matrix.
    };
  }

  private float[] prune(float[] flat, int count) {
    float[] weights = Arrays.copyOf(flat, count);
    double[] sizes =
        IntStream.range(0, count).mapToDouble(i -> Math.abs(weights[i])).sorted().toArray();
    double leastKept = sizes[(int) (pruned * count)];
    for (int i = 0; i < count; i++) {
      if (Math.abs(weights[i]) < leastKept) {
        withinTolerance &= Math.abs(weights[i]) <= TOLERANCE * sizes[count - 1];
        weights[i] = 0;
      }
    }
    return weights;
  }

  /** Symmetric 8 bits, with one scale or with one for each column. */
  private String quantised(float[] weights, int width, int scaleCount) {
    float[] scales = new float[scaleCount];
    Arrays.fill(scales, Float.MIN_NORMAL);
    for (int i = 0; i < weights.length; i++) {
      scales[i % scaleCount] =
          Math.max(scales[i % scaleCount], Math.abs(weights[i]) / Byte.MAX_VALUE);
    }
    ByteBuffer bytes = Tensors.buffer(weights.length);
    for (int i = 0; i < weights.length; i++) {
      bytes.put((byte) Math.round(weights[i] / scales[i % scaleCount]));
    }
    long[] scaleShape = scaleCount == 1 ? new long[0] : new long[] {scaleCount};
    return graph.node(
        "DequantizeLinear",
        Map.of("axis", 1),
        graph.constant(
            Tensors.of(Onnx.TensorProto.DataType.INT8, bytes, weights.length / width, width)),
        graph.constant(Tensors.floats(scales, scaleShape)),
        graph.constant(
            Tensors.of(Onnx.TensorProto.DataType.INT8, Tensors.buffer(scaleCount), scaleShape)));
  }

  static double largest(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(i -> Math.abs(values[i])).max().orElse(0);
  }
}
