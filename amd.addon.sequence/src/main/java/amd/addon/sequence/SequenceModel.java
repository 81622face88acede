package amd.addon.sequence;

import amd.model.classify.Classes;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;

/** A trained LSTM. */
record SequenceModel(NameEncoder encoder, Classes classes, byte[] graph) {
  /** The role, and the kind of model. */
  static final String NAME = "sequence";

  static final ModelFormat<SequenceModel> FORMAT =
      new ModelFormat<>(NAME, 1, SequenceModel::read, SequenceModel::write);

  private static SequenceModel read(ModelReader in) {
    return new SequenceModel(NameEncoder.read(in), Classes.read(in), in.readBytes());
  }

  private void write(ModelWriter out) {
    encoder.write(out);
    classes.write(out);
    out.writeBytes(graph);
  }
}
