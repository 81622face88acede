package amd.train.stages.net;

import amd.model.dense.Affine;
import java.util.List;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.WorkspaceMode;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.params.DefaultParamInitializer;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Dense layers on DL4J, whose error comes from outside. Rows go in and out as flat arrays. */
public final class DenseStack {
  private final MultiLayerNetwork network;
  private final int inputs;
  private final int outputs;

  /**
   * Starts from served layers.
   *
   * @param dropout the share of the first layer's inputs that each training step leaves out
   */
  public DenseStack(List<Affine> layers, Activation activation, double dropout, long seed) {
    NeuralNetConfiguration.ListBuilder stack =
        new NeuralNetConfiguration.Builder()
            .seed(seed)
            .dataType(DataType.FLOAT)
            .trainingWorkspaceMode(WorkspaceMode.NONE)
            .inferenceWorkspaceMode(WorkspaceMode.NONE)
            .list();
    for (int i = 0; i < layers.size(); i++) {
      DenseLayer.Builder layer =
          new DenseLayer.Builder()
              .nIn(layers.get(i).weights().length)
              .nOut(layers.get(i).bias().length)
              .activation(activation);
      // DL4J takes the probability of keeping an input.
      stack.layer((i == 0 && dropout > 0 ? layer.dropOut(1 - dropout) : layer).build());
    }
    network = new MultiLayerNetwork(stack.build());
    network.init();
    network.initGradientsView();
    for (int i = 0; i < layers.size(); i++) {
      weights(i).assign(Nd4j.create(layers.get(i).weights()));
      bias(i).assign(Nd4j.createFromArray(layers.get(i).bias()).reshape(bias(i).shape()));
    }
    inputs = layers.get(0).weights().length;
    outputs = layers.get(layers.size() - 1).bias().length;
  }

  /** The width of a row that comes out. */
  public int outputs() {
    return outputs;
  }

  /** Maps rows. */
  public float[] forward(float[] rows, boolean training) {
    network.setInput(toMatrix(rows, inputs));
    List<INDArray> activations = network.feedForward(training, false);
    return toRows(activations.get(activations.size() - 1));
  }

  /** Sets the gradient from that by the last output, and returns that by the last input. */
  public float[] backward(float[] gradient) {
    return toRows(
        network
            .backpropGradient(toMatrix(gradient, outputs), LayerWorkspaceMgr.noWorkspaces())
            .getSecond());
  }

  /** All layers, as one vector. */
  public Parameter parameter() {
    return new Parameter(
        network.params(), network.getGradientsViewArray().reshape(network.params().shape()));
  }

  /** The layers as they are now. */
  public List<Affine> layers() {
    return IntStream.range(0, network.getnLayers())
        .mapToObj(i -> new Affine(weights(i).toFloatMatrix(), bias(i).toFloatVector()))
        .toList();
  }

  private INDArray weights(int layer) {
    return network.getLayer(layer).getParam(DefaultParamInitializer.WEIGHT_KEY);
  }

  private INDArray bias(int layer) {
    return network.getLayer(layer).getParam(DefaultParamInitializer.BIAS_KEY);
  }

  private static INDArray toMatrix(float[] rows, int width) {
    return new Block(
            Nd4j.createUninitialized(DataType.FLOAT, new long[] {rows.length / width, width}, 'c'))
        .put(rows)
        .array();
  }

  private static float[] toRows(INDArray matrix) {
    return new Block(matrix.dup('c')).get();
  }
}
