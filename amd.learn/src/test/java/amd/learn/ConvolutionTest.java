package amd.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.Function;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.lossfunctions.LossFunctions;

class ConvolutionTest {
  private static float[] gradient(
      int kernelHeight, Function<ConvolutionLayer.Builder, ConvolutionLayer> kind) {
    MultiLayerNetwork network =
        new MultiLayerNetwork(
            new NeuralNetConfiguration.Builder()
                .seed(1)
                .biasInit(0.1)
                .list()
                .layer(kind.apply(new ConvolutionLayer.Builder(kernelHeight, 3).nOut(2)))
                .layer(kind.apply(new ConvolutionLayer.Builder(kernelHeight, 3).nOut(3)))
                .layer(
                    new OutputLayer.Builder(LossFunctions.LossFunction.MCXENT)
                        .nOut(2)
                        .activation(Activation.SOFTMAX)
                        .build())
                .setInputType(InputType.convolutionalFlat(4, 5, 1))
                .build());
    network.init();
    network.setInput(
        Nd4j.linspace(-1, 1, 40, DataType.FLOAT).reshape(2, 20).castTo(DataType.FLOAT));
    network.setLabels(Nd4j.eye(2).castTo(DataType.FLOAT));
    network.computeGradientAndScore();
    return network.gradient().gradient().toFloatVector();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void itsGradientIsThatOfThePlainLayer(int kernelHeight) {
    float[] plain =
        gradient(kernelHeight, builder -> builder.convolutionMode(ConvolutionMode.Same).build());

    assertThat(plain[0]).isNotZero();
    assertThat(gradient(kernelHeight, Convolution::new)).containsExactly(plain, within(1e-5f));
  }
}
