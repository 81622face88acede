package amd.stage.fusion.model;

import amd.model.dense.Affine;
import amd.model.dense.Squash;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.nio.FloatBuffer;
import java.util.List;

/**
 * Dense layers on concatenated embeddings.
 *
 * @param spaces those of the embeddings that it was trained on, in their order
 * @param hidden rectified layers
 * @param output the softmax over two classes, as the one difference of its logits
 */
public record Head(List<String> spaces, List<Affine> hidden, Affine output) {
  /** The kind of model. */
  public static final String KIND = "head";

  /** Its file. */
  public static final ModelFormat<Head> FORMAT =
      new ModelFormat<>(KIND, 1, Head::read, Head::write);

  /** The log-odds of malware, not calibrated, for an embedding from each space. */
  public double logOdds(List<float[]> embeddings) {
    float[] units = join(embeddings);
    for (Affine layer : hidden) {
      units = Squash.rectify(layer.apply(units));
    }
    return output.apply(units)[0];
  }

  /** Its input: the embeddings one after the other. */
  public static float[] join(List<float[]> embeddings) {
    FloatBuffer joined =
        FloatBuffer.allocate(embeddings.stream().mapToInt(values -> values.length).sum());
    embeddings.forEach(joined::put);
    return joined.array();
  }

  private static Head read(ModelReader in) {
    return new Head(in.readList(in::readText), in.readList(() -> Affine.read(in)), Affine.read(in));
  }

  private void write(ModelWriter out) {
    out.writeList(spaces, out::writeText);
    out.writeList(hidden, layer -> layer.write(out));
    output.write(out);
  }
}
