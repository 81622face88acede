package amd.train.stages.fusion;

import amd.api.train.Example;
import amd.model.dense.Affine;
import amd.model.dense.Logistic;
import amd.stage.dbn.model.BeliefNetwork;
import amd.stage.gru.model.GruNetwork;
import amd.train.stages.gru.Shape;
import amd.train.stages.net.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The two networks from which joint training sets out. */
record Start(BeliefNetwork belief, GruNetwork recurrent) {
  /** The spread of a fresh unit's input, wide enough for its sigmoid to tell rows apart. */
  private static final double SPREAD = 1.5;

  /**
   * The same networks before any training, with runs of two events at most. On a small data set, a
   * branch that was trained alone has learnt its rows by heart or has gone flat, wherever the label
   * needs the other input. A head can learn nothing from either.
   */
  Start afresh(List<Example> training, Random random) {
    List<float[]> rows =
        training.stream()
            .map(example -> belief.encoder().encode(example.sample()).values())
            .toList();
    List<Affine> hidden = new ArrayList<>();
    for (Affine trained : belief.hidden()) {
      Affine layer =
          spreadOut(Weights.random(trained.weights().length, trained.bias().length, random), rows);
      hidden.add(layer);
      rows = rows.stream().map(row -> Logistic.sigmoid(layer.apply(row))).toList();
    }
    return new Start(
        new BeliefNetwork(
            belief.encoder(), hidden, Weights.random(belief.output().weights().length, 1, random)),
        new Shape(
                recurrent.projection().bias().length,
                recurrent.cell().units(),
                recurrent.windowSteps())
            .untrained(recurrent.ngrams().upToPairs(), recurrent.experience(), random));
  }

  /**
   * Scales and shifts each unit in place, so that its input is centred and spread over the rows.
   */
  private static Affine spreadOut(Affine layer, List<float[]> rows) {
    List<float[]> outputs = rows.stream().map(layer::apply).toList();
    for (int i = 0; i < layer.bias().length; i++) {
      int unit = i;
      double mean = outputs.stream().mapToDouble(output -> output[unit]).average().orElseThrow();
      double variance =
          outputs.stream()
              .mapToDouble(output -> Math.pow(output[unit] - mean, 2))
              .average()
              .orElseThrow();
      float scale = (float) (SPREAD / Math.sqrt(variance + 1e-4));
      for (float[] weights : layer.weights()) {
        weights[unit] *= scale;
      }
      layer.bias()[unit] = (float) (-mean * scale);
    }
    return layer;
  }
}
