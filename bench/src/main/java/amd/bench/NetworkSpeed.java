package amd.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import amd.lib.ort.Session;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.gru.model.Cell;
import amd.stage.gru.model.GruModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/**
 * Takes a models folder and the static graph of its export. Times the belief network and the GRU's
 * cell beside ONNX Runtime, on the same weights and inputs, and fails if their answers differ.
 */
public final class NetworkSpeed {
  private static final int BATCH = 256;
  private static final int STEPS = 100;
  private static final int TURNS = 15;

  /** Apps ask for about one in ten of the permissions. */
  private static final double FLAG_SHARE = 0.1;

  private static final float TOLERANCE = 1e-4f;

  private final OrtEnvironment environment = Session.environment();
  private final PrintWriter out = new PrintWriter(System.out, true, UTF_8);
  private final Random random = new Random(1);

  private NetworkSpeed() {}

  public static void main(String[] args) throws IOException, OrtException {
    Path models = Path.of(args[0]);
    NetworkSpeed speed = new NetworkSpeed();
    speed.belief(
        BeliefNetwork.FORMAT.read(models.resolve("static.dbn.model")).model(),
        Files.readAllBytes(Path.of(args[1])));
    speed.recurrent(
        GruModel.FORMAT.read(models.resolve("dynamic.gru.model")).model().network().cell());
  }

  private void belief(BeliefNetwork network, byte[] graph) throws OrtException {
    int width = network.encoder().features().size();
    List<float[]> rows = rows(BATCH, width, () -> random.nextDouble() < FLAG_SHARE ? 1 : 0);
    try (OrtSession session = open(graph)) {
      requireSame(
          network.activate(rows.get(0)).logOdds(), run(session, rows.subList(0, 1), 1, width)[0]);
      FloatBuffer all = join(rows);
      new Race("The belief network, " + BATCH + " rows: CPU", 40)
          .add(
              "ONNX Runtime, one by one",
              rows,
              row -> run(session, FloatBuffer.wrap(row), 1, width))
          .add("ONNX Runtime, as one batch", () -> run(session, all, BATCH, width))
          .add("AMD", rows, network::activate)
          .run(TURNS, out);
    }
  }

  private void recurrent(Cell cell) throws OrtException {
    int width = cell.candidate().weights().length - cell.units();
    List<float[]> steps = rows(STEPS, width, random::nextGaussian);
    try (OrtSession session = open(GruGraph.of(cell))) {
      requireSame(
          lastState(cell, steps)[0],
          run(session, steps, STEPS, 1, width)[(STEPS - 1) * cell.units()]);
      FloatBuffer one = join(steps);
      FloatBuffer all = join(rows(STEPS * BATCH, width, random::nextGaussian));
      List<List<float[]>> sequences = Collections.nCopies(BATCH, steps);
      new Race("The GRU's cell, " + BATCH + " sequences of " + STEPS + " steps: CPU", 2)
          .add("ONNX Runtime, one by one", sequences, each -> run(session, one, STEPS, 1, width))
          .add("ONNX Runtime, as one batch", () -> run(session, all, STEPS, BATCH, width))
          .add("AMD", sequences, each -> lastState(cell, each))
          .run(TURNS, out);
    }
  }

  private static float[] lastState(Cell cell, List<float[]> steps) {
    float[] state = new float[cell.units()];
    for (float[] input : steps) {
      state = cell.next(input, state);
    }
    return state;
  }

  private static List<float[]> rows(int count, int width, DoubleSupplier value) {
    List<float[]> rows = Stream.generate(() -> new float[width]).limit(count).toList();
    for (float[] row : rows) {
      for (int i = 0; i < width; i++) {
        row[i] = (float) value.getAsDouble();
      }
    }
    return rows;
  }

  /** In native memory, which ONNX Runtime reads without a copy. */
  private static FloatBuffer join(List<float[]> rows) {
    FloatBuffer all =
        ByteBuffer.allocateDirect(rows.size() * rows.get(0).length * Float.BYTES)
            .order(ByteOrder.nativeOrder())
            .asFloatBuffer();
    rows.forEach(all::put);
    return all.flip();
  }

  private OrtSession open(byte[] graph) throws OrtException {
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      return environment.createSession(graph, options);
    }
  }

  private float[] run(OrtSession session, List<float[]> rows, long... shape) throws OrtException {
    try (OnnxTensor input = OnnxTensor.createTensor(environment, join(rows), shape);
        OrtSession.Result result =
            session.run(Map.of(session.getInputNames().iterator().next(), input))) {
      return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
    }
  }

  /** It leaves the answer where it is, which spares the peer a copy. */
  private void run(OrtSession session, FloatBuffer values, long... shape) throws OrtException {
    try (OnnxTensor input = OnnxTensor.createTensor(environment, values, shape)) {
      session.run(Map.of(session.getInputNames().iterator().next(), input)).close();
    }
  }

  private static void requireSame(double ours, double theirs) {
    if (Math.abs(ours - theirs) > TOLERANCE) {
      throw new IllegalStateException("AMD gives " + ours + ", and ONNX Runtime " + theirs);
    }
  }
}
