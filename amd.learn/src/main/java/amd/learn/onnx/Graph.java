package amd.learn.onnx;

import amd.api.internal.lab.Exporter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import onnx.Onnx;

/**
 * Builds an ONNX graph. Each value has a bound, past which it makes no difference. For QNN every
 * value is quantised to 16 bits within its bound, and dequantised again: the QDQ form.
 */
public final class Graph {
  /** The first with QuantizeLinear to 16 bits, and the IR version that came with it. */
  private static final int OPSET = 21;

  private static final int IR_VERSION = 10;
  private static final int MIDDLE_OF_16_BITS = 1 << 15;

  private final Onnx.GraphProto.Builder graph = Onnx.GraphProto.newBuilder().setName("amd");
  private final Exporter.Precision precision;
  private int names;

  public Graph(Exporter.Precision precision) {
    this.precision = precision;
  }

  public boolean hasFixedShapes() {
    return precision == Exporter.Precision.QNN;
  }

  /** Takes the sizes that follow the batch's. */
  public String input(String name, double bound, long... shape) {
    graph.addInput(Tensors.describe(name, Onnx.TensorProto.DataType.FLOAT, withBatch(shape)));
    return bounded(name, bound);
  }

  public String indexes(String name, long count) {
    graph.addInput(Tensors.describe(name, Onnx.TensorProto.DataType.INT32, withBatch(count)));
    return name;
  }

  /** Gives the node that made a value a name that callers know. */
  public void output(String name, String value, long width) {
    for (Onnx.NodeProto.Builder node : graph.getNodeBuilderList()) {
      for (int i = 0; i < node.getInputCount(); i++) {
        node.setInput(i, node.getInput(i).equals(value) ? name : node.getInput(i));
      }
      node.setOutput(0, node.getOutput(0).equals(value) ? name : node.getOutput(0));
    }
    graph.addOutput(Tensors.describe(name, Onnx.TensorProto.DataType.FLOAT, withBatch(width)));
  }

  private long[] withBatch(long... shape) {
    return LongStream.concat(LongStream.of(hasFixedShapes() ? 1 : 0), Arrays.stream(shape))
        .toArray();
  }

  public String op(String type, double bound, String... inputs) {
    return bounded(node(type, Map.of(), inputs), bound);
  }

  /** Joins rows side by side. */
  public String concat(double bound, String... inputs) {
    return bounded(node("Concat", Map.of("axis", 1), inputs), bound);
  }

  /**
   * Adds an operator, whose attributes are whole numbers or lists of them, and names its output.
   */
  public String node(String type, Map<String, ?> attributes, String... inputs) {
    String name = "v" + names++;
    Onnx.NodeProto.Builder node =
        graph.addNodeBuilder().setOpType(type).addAllInput(List.of(inputs)).addOutput(name);
    new TreeMap<>(attributes)
        .forEach(
            (key, value) -> {
              Onnx.AttributeProto.Builder attribute = node.addAttributeBuilder().setName(key);
              if (value instanceof List<?> list) {
                attribute.setType(Onnx.AttributeProto.AttributeType.INTS);
                list.forEach(each -> attribute.addInts((Integer) each));
              } else {
                attribute.setType(Onnx.AttributeProto.AttributeType.INT).setI((Integer) value);
              }
            });
    return name;
  }

  public String constant(Onnx.TensorProto.Builder tensor) {
    String name = "v" + names++;
    graph.addInitializer(tensor.setName(name));
    return name;
  }

  /** The value as later nodes are to see it. */
  public String bounded(String value, double bound) {
    if (!hasFixedShapes()) {
      return value;
    }
    String scale =
        constant(
            Tensors.floats(
                new float[] {
                  (float) (Math.max(bound, Float.MIN_NORMAL * 1e6) / (MIDDLE_OF_16_BITS - 1))
                }));
    String zero =
        constant(
            Tensors.of(
                Onnx.TensorProto.DataType.UINT16,
                Tensors.buffer(Short.BYTES).putChar((char) MIDDLE_OF_16_BITS)));
    return node(
        "DequantizeLinear",
        Map.of(),
        node("QuantizeLinear", Map.of(), value, scale, zero),
        scale,
        zero);
  }

  public byte[] toBytes() {
    return Onnx.ModelProto.newBuilder()
        .setIrVersion(IR_VERSION)
        .setProducerName("AMD")
        .addOpsetImport(Onnx.OperatorSetIdProto.newBuilder().setVersion(OPSET))
        .setGraph(graph)
        .build()
        .toByteArray();
  }
}
