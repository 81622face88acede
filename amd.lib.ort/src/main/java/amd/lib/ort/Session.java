package amd.lib.ort;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxMap;
import ai.onnxruntime.OnnxSequence;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A graph that takes a row for each input, and gives a row for each output. It is thread-safe. A
 * row that is shorter than others in its batch, or than a fixed shape, is filled up with zeros.
 */
public final class Session implements Closeable {
  /** Frees the sessions that no one closes, such as those of the drafts of a training. */
  private static final Cleaner FORGOTTEN = Cleaner.create();

  private final Cleaner.Cleanable closing;
  private final OrtEnvironment environment;
  private final OrtSession session;
  private final Map<String, TensorInfo> inputs = new LinkedHashMap<>();
  private final Batcher<List<float[]>, List<float[]>> batcher;

  /** Calls share it, and closing takes it alone: to close during a call would end the JVM. */
  private final ReentrantReadWriteLock use = new ReentrantReadWriteLock();

  /** Chooses where a graph runs. */
  public interface Device {
    /** Adds an execution provider, or none for the CPU. */
    void configure(OrtSession.SessionOptions options) throws OrtException;
  }

  /** The one environment of this JVM, which logs nothing. */
  public static OrtEnvironment environment() {
    return OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
  }

  /** Opens a graph on the CPU, for one row at a time. */
  public static Session onCpu(byte[] graph) throws IOException {
    try {
      return open(graph, 1, options -> {});
    } catch (OrtException e) {
      throw new IOException(
          "ONNX Runtime cannot run it: " + String.valueOf(e.getMessage()).strip(), e);
    }
  }

  /** Opens a graph, for so many rows at a time at most. */
  public static Session open(byte[] graph, int maxBatch, Device device) throws OrtException {
    OrtEnvironment environment = environment();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      // Scans are parallel already, and a pool for each model would only spin.
      options.setIntraOpNumThreads(1);
      device.configure(options);
      return new Session(environment, environment.createSession(graph, options), maxBatch);
    }
  }

  private Session(OrtEnvironment environment, OrtSession session, int maxBatch)
      throws OrtException {
    this.environment = environment;
    this.session = session;
    for (NodeInfo input : session.getInputInfo().values()) {
      if (!(input.getInfo() instanceof TensorInfo tensor) || tensor.getShape().length < 2) {
        session.close();
        throw new OrtException(
            "its input " + input.getName() + " is not a tensor with a row for each app");
      }
      inputs.put(input.getName(), tensor);
    }
    boolean fixed = inputs.values().stream().anyMatch(tensor -> tensor.getShape()[0] > 0);
    batcher = new Batcher<>(fixed ? 1 : maxBatch, this::runBatch);
    closing = FORGOTTEN.register(this, () -> free(session));
  }

  private static void free(OrtSession session) {
    try {
      session.close();
    } catch (OrtException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** The width of each input's row. It is negative where the graph leaves it open. */
  public List<Long> widths() {
    return inputs.values().stream()
        .map(tensor -> tensor.getShape()[tensor.getShape().length - 1])
        .toList();
  }

  /** The names of the inputs, in the graph's order. */
  public List<String> inputs() {
    return List.copyOf(inputs.keySet());
  }

  /** The same for the outputs. */
  public List<String> outputs() {
    return List.copyOf(session.getOutputNames());
  }

  /** Takes and returns rows in the graph's own order. */
  public List<float[]> run(List<float[]> rows) {
    return batcher.call(rows);
  }

  private List<List<float[]>> runBatch(List<List<float[]>> calls) {
    Map<String, OnnxTensor> tensors = new HashMap<>();
    use.readLock().lock();
    try {
      for (Map.Entry<String, TensorInfo> input : inputs.entrySet()) {
        int place = tensors.size();
        tensors.put(
            input.getKey(),
            stack(calls.stream().map(call -> call.get(place)).toList(), input.getValue()));
      }
      try (OrtSession.Result result = session.run(tensors)) {
        List<List<float[]>> outputs =
            Stream.<List<float[]>>generate(ArrayList::new).limit(calls.size()).toList();
        for (int output = 0; output < result.size(); output++) {
          float[] all = flatten(result.get(output));
          int width = all.length / calls.size();
          for (int call = 0; call < calls.size(); call++) {
            outputs.get(call).add(Arrays.copyOfRange(all, call * width, (call + 1) * width));
          }
        }
        return outputs;
      }
    } catch (OrtException e) {
      throw new IllegalStateException(e.getMessage(), e);
    } finally {
      use.readLock().unlock();
      tensors.values().forEach(OnnxTensor::close);
      Reference.reachabilityFence(this);
    }
  }

  private OnnxTensor stack(List<float[]> rows, TensorInfo info) throws OrtException {
    long[] shape = info.getShape();
    int longest = rows.stream().mapToInt(row -> row.length).max().orElseThrow();
    int width = shape[shape.length - 1] > 0 ? (int) shape[shape.length - 1] : Math.max(1, longest);
    if (longest > width) {
      throw new IllegalStateException(
          "a row has " + longest + " values, and the graph's fixed shape has room for " + width);
    }
    shape[0] = rows.size();
    shape[shape.length - 1] = width;
    float[] values = new float[rows.size() * width];
    for (int row = 0; row < rows.size(); row++) {
      System.arraycopy(rows.get(row), 0, values, row * width, rows.get(row).length);
    }
    return switch (info.type) {
      case INT32 ->
          OnnxTensor.createTensor(
              environment,
              IntBuffer.wrap(IntStream.range(0, values.length).map(i -> (int) values[i]).toArray()),
              shape);
      case INT64 ->
          OnnxTensor.createTensor(
              environment,
              LongBuffer.wrap(
                  IntStream.range(0, values.length).mapToLong(i -> (long) values[i]).toArray()),
              shape);
      case DOUBLE ->
          OnnxTensor.createTensor(
              environment,
              DoubleBuffer.wrap(
                  IntStream.range(0, values.length).mapToDouble(i -> values[i]).toArray()),
              shape);
      default -> OnnxTensor.createTensor(environment, FloatBuffer.wrap(values), shape);
    };
  }

  /**
   * Classifiers from scikit-learn and LightGBM give a map from class to probability for each row.
   */
  private static float[] flatten(OnnxValue value) throws OrtException {
    double[] numbers = {};
    if (value instanceof OnnxSequence maps) {
      DoubleStream.Builder all = DoubleStream.builder();
      for (OnnxValue map : maps.getValue()) {
        try (map) {
          new TreeMap<Object, Object>(((OnnxMap) map).getValue())
              .values()
              .forEach(probability -> all.add(((Number) probability).doubleValue()));
        }
      }
      numbers = all.build().toArray();
    } else if (value instanceof OnnxTensor tensor && tensor.getInfo().type == OnnxJavaType.FLOAT) {
      return tensor.getFloatBuffer().array();
    } else if (value instanceof OnnxTensor tensor && tensor.getInfo().type == OnnxJavaType.DOUBLE) {
      numbers = tensor.getDoubleBuffer().array();
    }
    float[] floats = new float[numbers.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) numbers[i];
    }
    return floats;
  }

  @Override
  public void close() {
    use.writeLock().lock();
    try {
      closing.clean();
    } finally {
      use.writeLock().unlock();
    }
  }
}
