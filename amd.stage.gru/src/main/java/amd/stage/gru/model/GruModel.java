package amd.stage.gru.model;

import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import amd.model.trace.Baseline;

/** What a model file of the dynamic stage holds. */
public record GruModel(GruNetwork network, Baseline baseline) {
  /** The kind of model. */
  public static final String KIND = "gru";

  /** Its file. */
  public static final ModelFormat<GruModel> FORMAT =
      new ModelFormat<>(KIND, 1, GruModel::read, GruModel::write);

  private static GruModel read(ModelReader in) {
    return new GruModel(GruNetwork.read(in), Baseline.read(in));
  }

  private void write(ModelWriter out) {
    network.write(out);
    baseline.write(out);
  }
}
