package amd.train.stages.onnx;

import amd.learn.onnx.Graph;
import amd.model.dense.Affine;
import amd.model.onnx.ExportedModel;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.gru.model.Cell;
import amd.stage.gru.model.GruModel;
import amd.stage.gru.model.GruNetwork;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The two networks as graphs, with the inputs and outputs that {@link ExportedModel} describes. */
final class Networks {
  /** Raw log-odds, a logarithm of attention, and a sum of inputs stay well within this. */
  private static final double WIDE = 64;

  /**
   * With fixed shapes, a step has room for this many n-grams. Real ones have up to a few thousand.
   */
  private static final int FIXED_NGRAMS = 8192;

  private Networks() {}

  static ExportedModel.Inputs belief(BeliefNetwork network, Graph graph, Layers layers) {
    String units = graph.input("features", 1, network.encoder().features().size());
    for (Affine layer : network.hidden()) {
      units = graph.op("Sigmoid", 1, layers.affine(units, layer, Layers.SATURATED));
    }
    graph.output("logOdds", layers.affine(units, network.output(), WIDE), 1);
    graph.output("embedding", units, network.output().weights().length);
    return new ExportedModel.Features(network.encoder());
  }

  /** One step, in plain operators: ONNX's own GRU has no pooling, and cannot report as it goes. */
  static ExportedModel.Inputs recurrent(GruModel model, Graph graph, Layers layers) {
    GruNetwork network = model.network();
    int units = network.cell().units();
    int width = network.projection().bias().length;
    int count = graph.hasFixedShapes() ? Math.min(FIXED_NGRAMS, network.ngrams().size()) : 0;
    float[][] table = network.projection().weights();
    double largest = Arrays.stream(table).mapToDouble(Layers::largest).max().orElseThrow();
    String rows = graph.op("Gather", largest, layers.matrix(table), graph.indexes("ngrams", count));
    String input =
        graph.op(
            "Flatten", WIDE, graph.op("MatMul", WIDE, graph.input("values", WIDE, 1, count), rows));
    String logTotal = graph.input("logAttentionSoFar", WIDE, 1);
    String state = next(network.cell(), input, graph.input("state", 1, units), graph, layers);

    float[][] query =
        IntStream.range(0, units)
            .mapToObj(i -> new float[] {network.attention()[i]})
            .toArray(float[][]::new);
    String logWeight = graph.op("MatMul", WIDE, state, layers.matrix(query));
    String share = graph.op("Sigmoid", 1, graph.op("Sub", Layers.SATURATED, logWeight, logTotal));
    String attended = blend(graph.input("attended", 1, units), state, share, graph);
    String greatest = graph.op("Max", 1, graph.input("greatest", 1, units), state);
    String sum = graph.op("Add", WIDE, graph.input("inputSum", WIDE, width), input);
    String embedding =
        graph.op(
            "Tanh",
            1,
            layers.affine(
                graph.concat(WIDE, attended, greatest, sum), network.dense(), Layers.SATURATED));

    graph.output("logOdds", layers.affine(embedding, network.output(), WIDE), 1);
    graph.output("embedding", embedding, network.dense().bias().length);
    graph.output("logAttention", logWeight, 1);
    graph.output("nextState", state, units);
    graph.output("nextAttended", attended, units);
    graph.output("nextGreatest", greatest, units);
    graph.output("nextInputSum", sum, width);
    return new ExportedModel.Steps(
        network.ngrams(),
        network.experience(),
        network.windowSteps(),
        model.baseline(),
        width,
        units);
  }

  private static String next(Cell cell, String input, String state, Graph graph, Layers layers) {
    String joined = graph.concat(WIDE, input, state);
    String update =
        graph.op(
            "Sigmoid",
            1,
            layers.affine(joined, columns(cell.gates(), 0, cell.units()), Layers.SATURATED));
    String reset =
        graph.op(
            "Sigmoid",
            1,
            layers.affine(
                joined, columns(cell.gates(), cell.units(), 2 * cell.units()), Layers.SATURATED));
    String kept = graph.concat(WIDE, input, graph.op("Mul", 1, reset, state));
    return blend(
        state,
        graph.op("Tanh", 1, layers.affine(kept, cell.candidate(), Layers.SATURATED)),
        update,
        graph);
  }

  /** {@code old + share (fresh - old)}. */
  private static String blend(String old, String fresh, String share, Graph graph) {
    return graph.op("Add", 1, old, graph.op("Mul", 2, share, graph.op("Sub", 2, fresh, old)));
  }

  private static Affine columns(Affine layer, int from, int to) {
    return new Affine(
        Arrays.stream(layer.weights())
            .map(row -> Arrays.copyOfRange(row, from, to))
            .toArray(float[][]::new),
        Arrays.copyOfRange(layer.bias(), from, to));
  }
}
