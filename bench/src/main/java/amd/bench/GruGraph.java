package amd.bench;

import amd.learn.onnx.Tensors;
import amd.model.dense.Affine;
import amd.stage.gru.model.Cell;
import java.nio.FloatBuffer;
import java.util.List;
import onnx.Onnx;

/** A cell as ONNX's own GRU operator, which is that runtime's fastest way to run one. */
final class GruGraph {
  private static final int OPSET = 14;
  private static final int IR_VERSION = 7;

  private GruGraph() {}

  static byte[] of(Cell cell) {
    int units = cell.units();
    int inputs = cell.candidate().weights().length - units;
    FloatBuffer byInput = FloatBuffer.allocate(3 * units * inputs);
    FloatBuffer byState = FloatBuffer.allocate(3 * units * units);
    float[] bias = new float[6 * units];
    for (int unit = 0; unit < 3 * units; unit++) {
      Affine map = unit < 2 * units ? cell.gates() : cell.candidate();
      int column = unit % (2 * units);
      float sign = unit < units ? -1 : 1; // Its update gate keeps the state, and ours replaces it.
      for (int row = 0; row < inputs + units; row++) {
        (row < inputs ? byInput : byState).put(sign * map.weights()[row][column]);
      }
      bias[unit] = sign * map.bias()[column];
    }
    Onnx.GraphProto.Builder graph =
        Onnx.GraphProto.newBuilder()
            .setName("gru")
            .addInput(tensor("X"))
            .addOutput(tensor("Y"))
            .addInitializer(Tensors.floats(byInput.array(), 1, 3L * units, inputs).setName("W"))
            .addInitializer(Tensors.floats(byState.array(), 1, 3L * units, units).setName("R"))
            .addInitializer(Tensors.floats(bias, 1, bias.length).setName("B"));
    graph
        .addNodeBuilder()
        .setOpType("GRU")
        .addAllInput(List.of("X", "W", "R", "B"))
        .addOutput("Y")
        .addAttributeBuilder()
        .setName("hidden_size")
        .setType(Onnx.AttributeProto.AttributeType.INT)
        .setI(units);
    return Onnx.ModelProto.newBuilder()
        .setIrVersion(IR_VERSION)
        .addOpsetImport(Onnx.OperatorSetIdProto.newBuilder().setVersion(OPSET))
        .setGraph(graph)
        .build()
        .toByteArray();
  }

  private static Onnx.ValueInfoProto tensor(String name) {
    Onnx.ValueInfoProto.Builder info = Onnx.ValueInfoProto.newBuilder().setName(name);
    info.getTypeBuilder().getTensorTypeBuilder().setElemType(Onnx.TensorProto.DataType.FLOAT_VALUE);
    return info.build();
  }
}
