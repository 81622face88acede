package amd.train.stages.net;

import java.util.ArrayList;
import java.util.List;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.AdamUpdater;
import org.nd4j.linalg.learning.GradientUpdater;
import org.nd4j.linalg.learning.config.Adam;

/** Adam, by ND4J's own updater, over parameters from several networks. */
public final class Optimizer {
  private final List<Parameter> parameters;
  private final List<GradientUpdater<?>> updaters = new ArrayList<>();
  private int steps;

  public Optimizer(List<Parameter> parameters, double rate) {
    this.parameters = List.copyOf(parameters);
    for (Parameter parameter : parameters) {
      INDArray gradient = parameter.gradient();
      AdamUpdater updater = new AdamUpdater(new Adam(rate));
      updater.setStateViewArray(
          Nd4j.zeros(DataType.FLOAT, 1, 2 * gradient.length()),
          gradient.shape(),
          gradient.ordering(),
          true);
      updaters.add(updater);
    }
  }

  /** Moves the parameters, and sets their gradients back to zero. */
  public void step() {
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      updaters.get(i).applyUpdater(parameter.gradient(), steps, 0);
      parameter.values().subi(parameter.gradient());
      parameter.gradient().assign(0);
    }
    steps++;
  }

  /** The weights that it moves. */
  public List<INDArray> values() {
    return parameters.stream().map(Parameter::values).toList();
  }
}
