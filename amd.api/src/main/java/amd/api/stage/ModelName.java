package amd.api.stage;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of a file in a models folder, {@code ROLE.KIND.model}. */
public record ModelName(String role, String kind) {
  /** The ending of every model file. Other files in a models folder are left alone. */
  public static final String SUFFIX = ".model";

  private static final Pattern FILE_NAME = Pattern.compile("([^.]+)\\.([^.]+)\\.model");

  /** The role and kind that a file's name states. */
  public static Optional<ModelName> of(Path file) {
    Matcher name = FILE_NAME.matcher(String.valueOf(file.getFileName()));
    return name.matches()
        ? Optional.of(new ModelName(name.group(1), name.group(2)))
        : Optional.empty();
  }

  /** Where this model lies in a models folder. */
  public Path in(Path folder) {
    return folder.resolve(role + "." + kind + SUFFIX);
  }
}
