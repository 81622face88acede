package amd.runtime.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A private temporary folder, which goes with all that a command put in it. */
final class Scratch implements AutoCloseable {
  private final Path path = Files.createTempDirectory("amd-sandbox-").toAbsolutePath();

  Scratch() throws IOException {}

  Path path() {
    return path;
  }

  /** The regular files in it, by name. */
  List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }
}
