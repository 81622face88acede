package amd.learn;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Collection;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.conf.ConvolutionMode;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.ConvolutionLayer;
import org.deeplearning4j.nn.workspace.ArrayType;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.deeplearning4j.optimize.api.TrainingListener;
import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/**
 * DL4J's convolution with a stride of 1 and the same size out, which gathers its patches in Java.
 * ND4J's {@code im2col} takes some 50 ns for each value, which was most of a training's time.
 */
final class Convolution extends ConvolutionLayer {
  Convolution(ConvolutionLayer.Builder plain) {
    super(plain.convolutionMode(ConvolutionMode.Same));
  }

  @Override
  public Layer instantiate(
      NeuralNetConfiguration conf,
      Collection<TrainingListener> listeners,
      int index,
      INDArray parameters,
      boolean fresh,
      DataType type) {
    Layer layer = new Running(conf, type);
    layer.setIndex(index);
    layer.setParamsViewArray(parameters);
    layer.setParamTable(initializer().init(conf, parameters, fresh));
    return layer;
  }

  private static final class Running
      extends org.deeplearning4j.nn.layers.convolution.ConvolutionLayer {
    Running(NeuralNetConfiguration conf, DataType type) {
      super(conf, type);
    }

    /** The sums and the patches, laid out as the inherited backward pass expects them. */
    @Override
    protected Pair<INDArray, INDArray> preOutput(
        boolean training, boolean forBackprop, LayerWorkspaceMgr memory) {
      INDArray weights = getParam("W");
      long filters = weights.size(0);
      long[] shape = input.shape();
      INDArray patches = patches((int) weights.size(2), (int) weights.size(3));
      INDArray sums =
          memory.createUninitialized(
              ArrayType.ACTIVATIONS, DataType.FLOAT, new long[] {patches.rows(), filters}, 'f');
      patches.mmuli(weights.permute(3, 2, 1, 0).reshape('f', patches.columns(), filters), sums);
      sums.addiRowVector(getParam("b"));
      return new Pair<>(
          sums.reshape('f', shape[3], shape[2], shape[0], filters).permute(2, 3, 1, 0),
          forBackprop ? patches : null);
    }

    /** A row for each pixel of each picture: its neighbours in every channel, or 0 outside. */
    private INDArray patches(int kernelHeight, int kernelWidth) {
      int channels = (int) input.size(1);
      int height = (int) input.size(2);
      int width = (int) input.size(3);
      int columns = channels * kernelHeight * kernelWidth;
      float[] pixels = new float[(int) input.length()];
      input.dup('c').data().asNioFloat().get(pixels);
      int rows = pixels.length / channels / width;
      INDArray all =
          Nd4j.createUninitialized(DataType.FLOAT, new long[] {(long) rows * width, columns}, 'c');
      FloatBuffer filled = all.data().asNioFloat();
      float[] patches = new float[width * columns];
      for (int row = 0; row < rows; row++) {
        Arrays.fill(patches, 0);
        for (int column = 0; column < columns; column++) {
          int channel = column / (kernelHeight * kernelWidth);
          int y = row % height + column / kernelWidth % kernelHeight - kernelHeight / 2;
          int shift = column % kernelWidth - kernelWidth / 2;
          if (y >= 0 && y < height) {
            int from = ((row / height * channels + channel) * height + y) * width + shift;
            for (int x = Math.max(0, -shift); x < Math.min(width, width - shift); x++) {
              patches[x * columns + column] = pixels[from + x];
            }
          }
        }
        filled.put(patches);
      }
      return all;
    }
  }
}
