package amd.stage.gru.model;

import amd.model.dense.Affine;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import amd.model.trace.Experience;
import amd.model.trace.Ngrams;
import amd.model.trace.SequenceNetwork;

/**
 * A trained recurrent network.
 *
 * @param windowSteps the length of a window
 * @param projection from a step's n-grams to the cell's input
 * @param attention its product with a state is the logarithm of that step's weight
 * @param dense a tanh layer on the attended state, the greatest states and the summed inputs
 * @param output the softmax over two classes, as the one difference of its logits
 */
public record GruNetwork(
    Ngrams ngrams,
    Experience experience,
    int windowSteps,
    Affine projection,
    Cell cell,
    float[] attention,
    Affine dense,
    Affine output)
    implements SequenceNetwork {

  @Override
  public Window newWindow() {
    return new GruWindow(this);
  }

  static GruNetwork read(ModelReader in) {
    return new GruNetwork(
        Ngrams.read(in),
        Experience.read(in),
        in.readInt(),
        Affine.read(in),
        new Cell(Affine.read(in), Affine.read(in)),
        in.readFloats(),
        Affine.read(in),
        Affine.read(in));
  }

  void write(ModelWriter out) {
    ngrams.write(out);
    experience.write(out);
    out.writeInt(windowSteps);
    projection.write(out);
    cell.gates().write(out);
    cell.candidate().write(out);
    out.writeFloats(attention);
    dense.write(out);
    output.write(out);
  }
}
