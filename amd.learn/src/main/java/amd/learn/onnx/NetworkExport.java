package amd.learn.onnx;

import amd.api.internal.lab.Exporter;
import amd.learn.Layout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import onnx.Onnx;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.SubsamplingLayer;
import org.deeplearning4j.nn.conf.preprocessor.FeedForwardToCnnPreProcessor;
import org.deeplearning4j.nn.layers.recurrent.LastTimeStepLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;

/**
 * A network that a {@link Layout} made, as an ONNX graph. Its input is one row, or one sequence of
 * ids. Its outputs are the probabilities, and the embedding that the softmax reads.
 */
public final class NetworkExport {
  /**
   * DL4J keeps an LSTM's candidate, forget, output and input gates. ONNX wants them as i, o, f, c.
   */
  private static final int[] GATES = {3, 2, 1, 0};

  private final Graph graph = new Graph(Exporter.Precision.FP32);

  private NetworkExport() {}

  /** The graph's bytes. */
  public static byte[] of(MultiLayerNetwork network) {
    NetworkExport export = new NetworkExport();
    String value = export.input(network);
    Layer[] layers = network.getLayers();
    for (int i = 0; i < layers.length - 1; i++) {
      value = export.apply(layers[i], value);
    }
    Layer last = layers[layers.length - 1];
    long[] shape = last.getParam("W").shape();
    String embedding = export.graph.node("Flatten", Map.of(), value);
    String probabilities = export.graph.node("Softmax", Map.of(), export.affine(last, embedding));
    export.graph.output("probabilities", probabilities, shape[1]);
    export.graph.output("embedding", embedding, shape[0]);
    return export.graph.toBytes();
  }

  private String input(MultiLayerNetwork network) {
    String values = graph.input("values", 0, 0);
    return network.getLayerWiseConfigurations().getInputPreProcess(0)
            instanceof FeedForwardToCnnPreProcessor picture
        ? graph.node(
            "Reshape",
            Map.of(),
            values,
            whole(-1, 1, picture.getInputHeight(), picture.getInputWidth()))
        : values;
  }

  private String apply(Layer layer, String input) {
    Object kind = layer.conf().getLayer();
    if (kind instanceof ConvolutionLayer convolution) {
      int[] kernel = convolution.getKernelSize();
      List<Integer> pads = List.of(kernel[0] / 2, kernel[1] / 2, kernel[0] / 2, kernel[1] / 2);
      return graph.node(
          "Conv",
          Map.of("pads", pads),
          input,
          constant(layer.getParam("W")),
          vector(layer.getParam("b")));
    }
    if (kind instanceof SubsamplingLayer pooling) {
      List<Integer> window = Arrays.stream(pooling.getKernelSize()).boxed().toList();
      return graph.node("MaxPool", Map.of("kernel_shape", window, "strides", window), input);
    }
    if (kind instanceof BatchNormalization) {
      return normalise(layer, input);
    }
    if (kind instanceof ActivationLayer) {
      return rectify(input);
    }
    if (kind instanceof DenseLayer) {
      return rectify(affine(layer, graph.node("Flatten", Map.of(), input)));
    }
    if (kind instanceof EmbeddingSequenceLayer) {
      String ids = graph.node("Cast", Map.of("to", Onnx.TensorProto.DataType.INT64_VALUE), input);
      return graph.node(
          "Gather",
          Map.of(),
          constant(layer.getParam("W")),
          graph.node("Transpose", Map.of(), ids));
    }
    if (layer instanceof LastTimeStepLayer) {
      return greatest(graph.node("Gather", Map.of(), states(layer, input), whole(-1)));
    }
    if (kind instanceof LSTM) {
      return states(layer, input);
    }
    if (kind instanceof GlobalPoolingLayer) {
      return greatest(input);
    }
    throw new IllegalArgumentException("cannot export a " + kind.getClass().getSimpleName());
  }

  private String rectify(String input) {
    return graph.node("Relu", Map.of(), input);
  }

  private String affine(Layer layer, String input) {
    return graph.node(
        "Gemm", Map.of(), input, constant(layer.getParam("W")), vector(layer.getParam("b")));
  }

  /** DL4J stores the logarithm of the deviation. Its epsilon is the default of ONNX too. */
  private String normalise(Layer layer, String input) {
    INDArray variance = Transforms.exp(layer.getParam("log10stdev").mul(2 * Math.log(10)));
    return graph.node(
        "BatchNormalization",
        Map.of(),
        input,
        vector(layer.getParam("gamma")),
        vector(layer.getParam("beta")),
        vector(layer.getParam("mean")),
        vector(variance));
  }

  /** By step, direction, row and unit. */
  private String states(Layer layer, String input) {
    int units = layer.getParam("RW").rows();
    int[] columns =
        IntStream.range(0, GATES.length * units)
            .map(i -> GATES[i / units] * units + i % units)
            .toArray();
    Function<INDArray, INDArray> reordered =
        weights -> Nd4j.expandDims(weights.getColumns(columns).transpose().dup('c'), 0);
    INDArray bias =
        layer
            .getParam("b")
            .reshape(1, columns.length)
            .getColumns(columns)
            .reshape(1, columns.length);
    return graph.node(
        "LSTM",
        Map.of("hidden_size", units),
        input,
        constant(reordered.apply(layer.getParam("W"))),
        constant(reordered.apply(layer.getParam("RW"))),
        constant(Nd4j.hstack(bias, bias.mul(0))));
  }

  private String greatest(String states) {
    return graph.node("ReduceMax", Map.of("keepdims", 0), states, whole(0, 1));
  }

  private String constant(INDArray array) {
    return graph.constant(
        Tensors.floats(Nd4j.toFlattened('c', array).toFloatVector(), array.shape()));
  }

  private String vector(INDArray array) {
    return constant(Nd4j.toFlattened('c', array).reshape(array.length()));
  }

  private String whole(long... values) {
    ByteBuffer data = Tensors.buffer(values.length * Long.BYTES);
    data.asLongBuffer().put(values);
    return graph.constant(Tensors.of(Onnx.TensorProto.DataType.INT64, data, values.length));
  }
}
