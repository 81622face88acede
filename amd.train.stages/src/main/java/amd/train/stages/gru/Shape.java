package amd.train.stages.gru;

import amd.model.dense.Affine;
import amd.model.trace.Experience;
import amd.model.trace.Ngrams;
import amd.stage.gru.model.Cell;
import amd.stage.gru.model.GruNetwork;
import amd.train.stages.net.Weights;
import java.util.Random;

/**
 * The sizes of a recurrent network.
 *
 * @param inputs the width of a step's projection
 * @param units of the cell, and of the dense layer
 */
public record Shape(int inputs, int units, int windowSteps) {
  /** The projection starts at zero, so that a run counts only as far as the data speaks for it. */
  public GruNetwork untrained(Ngrams ngrams, Experience experience, Random random) {
    return new GruNetwork(
        ngrams,
        experience,
        windowSteps,
        new Affine(new float[ngrams.size()][inputs], new float[inputs]),
        new Cell(
            Weights.random(inputs + units, 2 * units, random),
            Weights.random(inputs + units, units, random)),
        new float[units],
        Weights.random(2 * units + inputs, units, random),
        Weights.random(units, 1, random));
  }
}
