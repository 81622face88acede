package amd.learn.onnx;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import onnx.Onnx;
import org.bytedeco.javacpp.indexer.HalfIndexer;
import org.nd4j.shade.protobuf.ByteString;

/** ONNX's constants and the types of its inputs. Raw data is little-endian. */
public final class Tensors {
  private Tensors() {}

  public static ByteBuffer buffer(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public static Onnx.TensorProto.Builder of(
      Onnx.TensorProto.DataType type, ByteBuffer data, long... shape) {
    return Onnx.TensorProto.newBuilder()
        .setDataType(type.getNumber())
        .setRawData(ByteString.copyFrom(data.rewind()))
        .addAllDims(Arrays.stream(shape).boxed().toList());
  }

  public static Onnx.TensorProto.Builder floats(float[] values, long... shape) {
    ByteBuffer data = buffer(values.length * Float.BYTES);
    data.asFloatBuffer().put(values);
    return of(Onnx.TensorProto.DataType.FLOAT, data, shape);
  }

  public static Onnx.TensorProto.Builder halves(float[] values, long... shape) {
    ByteBuffer data = buffer(values.length * Short.BYTES);
    for (float value : values) {
      data.putShort((short) HalfIndexer.fromFloat(value));
    }
    return of(Onnx.TensorProto.DataType.FLOAT16, data, shape);
  }

  /** A size that is not positive is left to the caller, under the name of its place. */
  static Onnx.ValueInfoProto describe(String name, Onnx.TensorProto.DataType type, long... shape) {
    Onnx.TensorShapeProto.Builder sizes = Onnx.TensorShapeProto.newBuilder();
    for (int i = 0; i < shape.length; i++) {
      if (shape[i] > 0) {
        sizes.addDimBuilder().setDimValue(shape[i]);
      } else {
        sizes.addDimBuilder().setDimParam(i == 0 ? "batch" : "count");
      }
    }
    Onnx.ValueInfoProto.Builder info = Onnx.ValueInfoProto.newBuilder().setName(name);
    info.getTypeBuilder().getTensorTypeBuilder().setElemType(type.getNumber()).setShape(sizes);
    return info.build();
  }
}
