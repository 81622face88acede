package amd.train.stages.dbn;

import amd.learn.Batches;
import amd.learn.EarlyStopping;
import amd.model.dense.Logistic;
import amd.train.stages.rows.Row;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.params.DefaultParamInitializer;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;

/** Puts a softmax on pretrained layers, and trains them all by backpropagation on DL4J. */
final class FineTuning {
  private static final double ADAM_RATE = 0.001;

  private final MultiLayerNetwork network;
  private final Plan plan;

  /** Inputs, with the weight of each class for each of them. */
  record Data(INDArray inputs, List<Row> rows) {}

  /**
   * How to regularise, and how long to go on at most.
   *
   * @param dropout the share of the first layer's inputs that each step leaves out
   */
  record Plan(double l2, double dropout, int maxEpochs) {}

  FineTuning(List<Layer> hidden, Plan plan, long seed) {
    this.plan = plan;
    NeuralNetConfiguration.ListBuilder layers =
        new NeuralNetConfiguration.Builder()
            .seed(seed)
            .dataType(DataType.FLOAT)
            .updater(new Adam(ADAM_RATE))
            .l2(plan.l2())
            .list();
    for (int i = 0; i < hidden.size(); i++) {
      INDArray weights = hidden.get(i).weights();
      DenseLayer.Builder layer =
          new DenseLayer.Builder()
              .nIn(weights.rows())
              .nOut(weights.columns())
              .activation(Activation.SIGMOID);
      // DL4J drops a layer's inputs, and takes the probability of keeping one.
      layers.layer(
          (i == 0 && plan.dropout() > 0 ? layer.dropOut(1 - plan.dropout()) : layer).build());
    }
    int top = hidden.get(hidden.size() - 1).weights().columns();
    layers.layer(
        new OutputLayer.Builder(LossFunctions.LossFunction.MCXENT)
            .nIn(top)
            .nOut(2)
            .activation(Activation.SOFTMAX)
            .build());
    network = new MultiLayerNetwork(layers.build());
    network.init();
    for (int i = 0; i < hidden.size(); i++) {
      layer(i).weights().assign(hidden.get(i).weights());
      layer(i).bias().assign(hidden.get(i).bias());
    }
  }

  /** Starts the softmax from one output, the logit of malware less that of benign. */
  void startFrom(Layer output) {
    INDArray halves = Nd4j.create(new float[] {-0.5f, 0.5f}, 1, 2);
    Layer softmax = layer(network.getnLayers() - 1);
    softmax.weights().assign(output.weights().mmul(halves));
    softmax.bias().assign(output.bias().mmul(halves));
  }

  /** Trains until validation stops improving, and keeps the best epoch's parameters. */
  void run(Data training, Data validation, Batches batches, Consumer<String> progress) {
    float[][] inputs = training.inputs().toFloatMatrix();
    float[][] targets =
        training.rows().stream()
            .map(
                row ->
                    new float[] {
                      (float) (row.benign() / row.weight()), (float) (row.malware() / row.weight())
                    })
            .toArray(float[][]::new);
    EarlyStopping.run(
        List.of(network.params()),
        plan.maxEpochs(),
        epoch ->
            batches
                .epoch()
                .forEach(
                    batch ->
                        network.fit(Batches.gather(inputs, batch), Batches.gather(targets, batch))),
        () -> loss(validation),
        step -> progress.accept("fine-tuning, " + step));
  }

  /** The probability of malware for each input. */
  double[] predict(INDArray inputs) {
    return network.output(inputs, false).getColumn(1).toDoubleVector();
  }

  /** The hidden layers. */
  List<Layer> hidden() {
    return IntStream.range(0, network.getnLayers() - 1).mapToObj(this::layer).toList();
  }

  /** The softmax as one output: the logit of malware less that of benign. */
  Layer output() {
    Layer softmax = layer(network.getnLayers() - 1);
    INDArray difference = Nd4j.create(new float[] {-1, 1}, 2, 1);
    return new Layer(softmax.weights().mmul(difference), softmax.bias().mmul(difference));
  }

  private Layer layer(int index) {
    INDArray bias = network.getLayer(index).getParam(DefaultParamInitializer.BIAS_KEY);
    return new Layer(
        network.getLayer(index).getParam(DefaultParamInitializer.WEIGHT_KEY),
        bias.reshape(1, bias.length()));
  }

  /** Weighted cross-entropy. */
  private double loss(Data data) {
    double[] predicted = predict(data.inputs());
    double sum = 0;
    double weight = 0;
    for (int i = 0; i < predicted.length; i++) {
      Row row = data.rows().get(i);
      sum +=
          row.weight()
              * Logistic.crossEntropy(Logistic.logOdds(predicted[i]), row.malware() / row.weight());
      weight += row.weight();
    }
    return sum / weight;
  }
}
