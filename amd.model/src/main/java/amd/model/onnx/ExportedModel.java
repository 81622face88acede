package amd.model.onnx;

import amd.model.feature.FeatureEncoder;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import amd.model.trace.Baseline;
import amd.model.trace.Experience;
import amd.model.trace.Ngrams;

/**
 * An ONNX graph with its preprocessing.
 *
 * @param space that of its embeddings: its source's, if its weights are within the tolerance
 */
public record ExportedModel(String space, Inputs inputs, byte[] graph) {
  /** The kind of model. */
  public static final String KIND = "onnx";

  /** Its file. */
  public static final ModelFormat<ExportedModel> FORMAT =
      new ModelFormat<>(KIND, 1, ExportedModel::read, ExportedModel::write);

  /** What the graph reads. Every graph's first outputs are the log-odds and the embedding. */
  public sealed interface Inputs {}

  /** One row of static features. */
  public record Features(FeatureEncoder encoder) implements Inputs {}

  /**
   * One step of a trace, and what the window has pooled so far. The inputs are the step's n-grams
   * and their values, the logarithm of the attention so far, and four memories: the state, the
   * attended state, the greatest state and the sum of the inputs. The further outputs are the
   * step's logarithm of attention, and the four memories.
   *
   * @param width of the sum of the inputs
   * @param units the width of the other memories
   */
  public record Steps(
      Ngrams ngrams,
      Experience experience,
      int windowSteps,
      Baseline baseline,
      int width,
      int units)
      implements Inputs {}

  private static ExportedModel read(ModelReader in) {
    String space = in.readText();
    Inputs inputs =
        in.readInt() == 0
            ? new Features(FeatureEncoder.read(in))
            : new Steps(
                Ngrams.read(in),
                Experience.read(in),
                in.readInt(),
                Baseline.read(in),
                in.readInt(),
                in.readInt());
    return new ExportedModel(space, inputs, in.readBytes());
  }

  private void write(ModelWriter out) {
    out.writeText(space);
    if (inputs instanceof Steps steps) {
      out.writeInt(1);
      steps.ngrams().write(out);
      steps.experience().write(out);
      out.writeInt(steps.windowSteps());
      steps.baseline().write(out);
      out.writeInt(steps.width());
      out.writeInt(steps.units());
    } else {
      out.writeInt(0);
      ((Features) inputs).encoder().write(out);
    }
    out.writeBytes(graph);
  }
}
