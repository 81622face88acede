package amd.model.file;

import static java.util.Objects.requireNonNull;

import amd.api.internal.lab.Destination;
import amd.api.stage.ModelName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A temporary folder for models. Nothing reaches the user's folder before all of them are whole.
 */
public final class ModelsOutput implements AutoCloseable {
  private final Path path = Files.createTempDirectory("amd-models-");
  private final Optional<Destination> destination;

  /** For models that are not to be kept. */
  public ModelsOutput() throws IOException {
    destination = Optional.empty();
  }

  /** Refuses a destination before the hours of training, not after them. */
  public ModelsOutput(Destination destination) throws IOException {
    this.destination = Optional.of(destination);
    try {
      requireWritable(destination);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Where to write. */
  public Path path() {
    return path;
  }

  private static void requireWritable(Destination destination) throws IOException {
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

  /**
   * Puts these files in place of the destination's models, leaves its others alone, and lists them.
   */
  public List<Path> publish() throws IOException {
    requireWritable(destination.orElseThrow());
    Path folder = Files.createDirectories(destination.get().models());
    List<Path> stale = new ArrayList<>(models(folder));
    Map<Path, Path> moves = new TreeMap<>();
    for (Path file : files(path)) {
      moves.put(
          Files.copy(
              file,
              folder.resolve("." + file.getFileName() + ".part"),
              StandardCopyOption.REPLACE_EXISTING),
          folder.resolve(file.getFileName()));
    }
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
    }
    stale.removeAll(moves.values());
    for (Path model : stale) {
      Files.delete(model);
    }
    return List.copyOf(moves.values());
  }

  /** The model files in a folder. */
  public static List<Path> models(Path folder) throws IOException {
    return files(folder).stream().filter(file -> ModelName.of(file).isPresent()).toList();
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  @Override
  public void close() throws IOException {
    for (Path file : files(path)) {
      Files.delete(file);
    }
    Files.delete(path);
  }
}
