package amd.addon.image;

import amd.model.classify.Classes;
import amd.model.file.ModelFormat;
import amd.model.file.ModelReader;
import amd.model.file.ModelWriter;
import java.util.List;

/**
 * A trained CNN.
 *
 * @param subjects what it was trained on
 * @param side of the square that it reads
 */
record ImageModel(List<Subject> subjects, int side, Classes classes, byte[] graph) {
  /** The role, and the kind of model. */
  static final String NAME = "image";

  static final ModelFormat<ImageModel> FORMAT =
      new ModelFormat<>(NAME, 1, ImageModel::read, ImageModel::write);

  /** The network's input, from -1 for black to 1 for white. */
  static float[] encode(byte[] pixels) {
    float[] values = new float[pixels.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = Byte.toUnsignedInt(pixels[i]) / 127.5f - 1;
    }
    return values;
  }

  private static ImageModel read(ModelReader in) {
    return new ImageModel(
        in.readList(() -> Subject.valueOf(in.readText())),
        in.readInt(),
        Classes.read(in),
        in.readBytes());
  }

  private void write(ModelWriter out) {
    out.writeList(subjects, subject -> out.writeText(subject.name()));
    out.writeInt(side);
    classes.write(out);
    out.writeBytes(graph);
  }
}
