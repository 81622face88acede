package amd.alt.onnx;

import amd.lib.ort.Session;
import amd.model.onnx.ExportedModel;
import amd.model.trace.Experience;
import amd.model.trace.Ngrams;
import amd.model.trace.SequenceNetwork;
import amd.model.trace.Sparse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An exported GRU. Each step is one call, whose memories go into the next. */
record OnnxSequenceNetwork(Session session, ExportedModel.Steps steps) implements SequenceNetwork {
  /** The logarithm of no attention at all, as near as a quantised graph can hold it. */
  private static final float NO_ATTENTION = -60;

  @Override
  public Ngrams ngrams() {
    return steps.ngrams();
  }

  @Override
  public Experience experience() {
    return steps.experience();
  }

  @Override
  public int windowSteps() {
    return steps.windowSteps();
  }

  @Override
  public Window newWindow() {
    return new Memories();
  }

  private final class Memories implements Window {
    private List<float[]> memories;
    private double attention = Math.exp(NO_ATTENTION);

    Memories() {
      float[] least = new float[steps.units()];
      Arrays.fill(least, -1);
      memories =
          List.of(
              new float[steps.units()], new float[steps.units()], least, new float[steps.width()]);
    }

    @Override
    public Output add(Sparse step) {
      float[] positions = new float[step.positions().length];
      for (int i = 0; i < positions.length; i++) {
        positions[i] = step.positions()[i];
      }
      List<float[]> inputs =
          new ArrayList<>(
              List.of(positions, step.values(), new float[] {(float) Math.log(attention)}));
      inputs.addAll(memories);
      List<float[]> outputs = session.run(inputs);
      double weight = Math.exp(outputs.get(2)[0]);
      attention += weight;
      memories = outputs.subList(3, outputs.size());
      return new Output(outputs.get(0)[0], outputs.get(1), weight, memories.get(0));
    }
  }
}
