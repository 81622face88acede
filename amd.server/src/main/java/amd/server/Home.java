package amd.server;

import amd.report.PrivateFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** The folder for all that outlives a restart. One server at a time has it. */
final class Home implements Closeable {
  private final Path root;
  private final FileChannel lock;
  private final FileStore disk;

  Home(Path folder) throws IOException {
    root = PrivateFiles.folder(folder).toAbsolutePath().normalize();
    disk = Files.getFileStore(root);
    lock =
        FileChannel.open(
            root.resolve("server.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException(root + " is in use by another server; give each its own --home");
    }
    // What is in it was of use only to a server that has died.
    try (Stream<Path> left = Files.walk(work())) {
      left.skip(1).sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
  }

  Path root() {
    return root;
  }

  /** A folder in it that others cannot enter, even if they can enter the home. */
  Path folder(String name) throws IOException {
    return PrivateFiles.folder(root.resolve(name));
  }

  /** For files that need not outlive the process. */
  Path work() throws IOException {
    return folder("work");
  }

  /** The free bytes on its disk. A disk that cannot say has none. */
  long usableBytes() {
    try {
      return disk.getUsableSpace();
    } catch (IOException e) {
      return 0;
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
