package amd.train.stages.rows;

import amd.api.sample.Problem;
import amd.api.stage.ModelName;
import amd.api.train.TrainingSet;
import amd.model.file.ModelFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the model from which a trainer fine-tunes. */
public final class BaseModel {
  private BaseModel() {}

  /**
   * It is empty if training starts afresh, or the base has no model of this role and kind.
   *
   * @param type lies in the package below that of its stage, which holds the default model
   */
  public static <M> Optional<M> read(
      TrainingSet set, String role, ModelFormat<M> format, Class<M> type) {
    if (set.base().isEmpty()) {
      return Optional.empty();
    }
    Optional<Path> file = set.base().get().folder().map(new ModelName(role, format.kind())::in);
    try {
      if (file.isEmpty()) {
        String packed =
            "/" + type.getPackageName().replace('.', '/').replaceFirst("model$", "default.model");
        return Optional.of(format.read(type, packed).model());
      }
      return Files.exists(file.get())
          ? Optional.of(format.read(file.get()).model())
          : Optional.empty();
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot fine-tune "
              + file.map(Path::toString).orElse(role)
              + ": "
              + Problem.of(e).message(),
          e);
    }
  }
}
