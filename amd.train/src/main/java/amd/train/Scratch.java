package amd.train;

import static java.util.Objects.requireNonNull;

import amd.api.stage.ModelName;
import amd.api.train.Destination;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A temporary folder for models. Nothing reaches the user's folder before all of them are whole.
 */
final class Scratch implements AutoCloseable {
  private final Path path;

  Scratch() throws IOException {
    path = Files.createTempDirectory("amd-models-");
  }

  Path path() {
    return path;
  }

  /** Refuses a destination before the hours of training, not after them. */
  static void requireWritable(Destination destination) throws IOException {
    Path folder = destination.models();
    Path existing = folder.toAbsolutePath();
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new IOException(
          "cannot write models to " + folder + ": " + existing + " is not a writable folder");
    }
    if (!destination.overwrite() && Files.exists(folder) && !models(folder).isEmpty()) {
      throw new IOException(folder + " already holds models; add --force to replace them");
    }
  }

  /** Puts these models in place of those in a folder, and leaves its other files alone. */
  void publish(Destination destination) throws IOException {
    requireWritable(destination);
    Path folder = Files.createDirectories(destination.models());
    List<Path> stale = new ArrayList<>(models(folder));
    Map<Path, Path> moves = new HashMap<>();
    for (Path model : models(path)) {
      Path copy =
          Files.copy(
              model,
              folder.resolve("." + model.getFileName() + ".part"),
              StandardCopyOption.REPLACE_EXISTING);
      moves.put(copy, folder.resolve(model.getFileName()));
    }
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
    }
    stale.removeAll(moves.values());
    for (Path model : stale) {
      Files.delete(model);
    }
  }

  private static List<Path> models(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> ModelName.of(file).isPresent()).toList();
    }
  }

  @Override
  public void close() throws IOException {
    for (Path model : models(path)) {
      Files.delete(model);
    }
    Files.delete(path);
  }
}
