package amd.learn;

import amd.lib.nd4j.Backend;
import amd.model.dense.Affine;
import java.util.List;
import java.util.stream.Stream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.distribution.NormalDistribution;
import org.deeplearning4j.nn.conf.dropout.Dropout;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.ActivationLayer;
import org.deeplearning4j.nn.conf.layers.BatchNormalization;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.EmbeddingSequenceLayer;
import org.deeplearning4j.nn.conf.layers.GlobalPoolingLayer;
import org.deeplearning4j.nn.conf.layers.LSTM;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.conf.layers.PoolingType;
import org.deeplearning4j.nn.conf.layers.SubsamplingLayer;
import org.deeplearning4j.nn.conf.layers.recurrent.LastTimeStep;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;

/** Lays out a classifier from DL4J's own layers. {@code NetworkExport} can write any of them. */
public final class Layout {
  private final NeuralNetConfiguration.ListBuilder layers;

  /** Takes the rate of Adam. */
  public Layout(double rate, long seed) {
    Backend.useCallingThreadOnly();
    layers =
        new NeuralNetConfiguration.Builder()
            .seed(seed)
            .dataType(DataType.FLOAT)
            .updater(new Adam(rate))
            .weightInit(WeightInit.RELU)
            .list();
  }

  /** Reads each input as a picture of one channel, row by row. */
  public Layout picture(int height, int width) {
    layers.setInputType(InputType.convolutionalFlat(height, width, 1));
    return this;
  }

  /** Reads each input as a row. */
  public Layout row(int width) {
    layers.setInputType(InputType.feedForward(width));
    return this;
  }

  /**
   * Reads each input as ids, embeds them, and runs an LSTM over them.
   *
   * @param pooled whether each unit's greatest state comes out, or its last
   */
  public Layout sequence(int ids, int width, int units, boolean pooled) {
    layers.setInputType(InputType.recurrent(ids));
    layers.layer(
        new EmbeddingSequenceLayer.Builder()
            .nIn(ids)
            .nOut(width)
            .inferInputLength(true)
            .weightInit(new NormalDistribution(0, 0.3))
            .activation(Activation.IDENTITY)
            .build());
    Layer recurrent =
        new LSTM.Builder()
            .nOut(units)
            .weightInit(WeightInit.XAVIER)
            .activation(Activation.TANH)
            .build();
    if (pooled) {
      layers.layer(recurrent).layer(new GlobalPoolingLayer.Builder(PoolingType.MAX).build());
    } else {
      layers.layer(new LastTimeStep(recurrent));
    }
    return this;
  }

  /**
   * A convolution over three neighbours each way, and the greatest of each two, rectified. To
   * rectify last gives the same for less work.
   *
   * @param flat whether the picture is one row, which makes it a 1-D convolution
   * @param normalised whether batch normalisation follows the convolution
   */
  public Layout convolution(int filters, boolean flat, boolean normalised) {
    layers.layer(
        new Convolution(
            new ConvolutionLayer.Builder(flat ? 1 : 3, 3)
                .nOut(filters)
                .activation(Activation.IDENTITY)));
    if (normalised) {
      layers.layer(new BatchNormalization.Builder().activation(Activation.IDENTITY).build());
    }
    layers.layer(
        new SubsamplingLayer.Builder(PoolingType.MAX)
            .kernelSize(flat ? 1 : 2, 2)
            .stride(flat ? 1 : 2, 2)
            .build());
    layers.layer(new ActivationLayer.Builder().activation(Activation.RELU).build());
    return this;
  }

  /** A rectified layer. Each training step leaves out a share of its inputs. */
  public Layout dense(int units, double dropout) {
    layers.layer(
        dropping(
            dropout, new DenseLayer.Builder().nOut(units).activation(Activation.RELU).build()));
    return this;
  }

  /** Ends with a softmax, and draws the first weights. */
  public MultiLayerNetwork softmax(int classes, double dropout) {
    layers.layer(
        dropping(
            dropout,
            new OutputLayer.Builder(LossFunctions.LossFunction.MCXENT)
                .nOut(classes)
                .weightInit(WeightInit.XAVIER)
                .activation(Activation.SOFTMAX)
                .build()));
    MultiLayerNetwork network = new MultiLayerNetwork(layers.build());
    network.init();
    return network;
  }

  /** DL4J takes the probability of keeping an input. */
  private static Layer dropping(double share, Layer layer) {
    if (share > 0) {
      layer.setIDropout(new Dropout(1 - share));
    }
    return layer;
  }

  /** The layers of a network of only dense ones, as they are served. The last gives the logits. */
  public static List<Affine> denseLayers(MultiLayerNetwork network) {
    return Stream.of(network.getLayers())
        .map(
            layer ->
                new Affine(
                    layer.getParam("W").toFloatMatrix(), layer.getParam("b").toFloatVector()))
        .toList();
  }
}
