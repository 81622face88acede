package amd.spark;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;

/** A temporary folder. */
final class Scratch implements Closeable {
  private final Path path = Files.createTempDirectory("amd-spark-");

  Scratch() throws IOException {}

  Path path() {
    return path;
  }

  /** Where a file with a relative name goes, with the folders that lead to it. */
  Path place(String name) throws IOException {
    Path file = path.resolve(name).normalize();
    if (!file.startsWith(path)) {
      throw new IOException("its name leads out of its folder");
    }
    Files.createDirectories(file.getParent());
    return file;
  }

  /** It deletes a link, and not what that leads to. */
  @Override
  public void close() {
    FileUtil.fullyDelete(path.toFile());
  }
}
