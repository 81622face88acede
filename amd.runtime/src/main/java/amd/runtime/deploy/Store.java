package amd.runtime.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;

/** The runtime's own copy of each version, and its state. One process at a time has the folder. */
final class Store implements AutoCloseable {
  /** Enough of a checksum to tell versions apart. */
  private static final int VERSION_BYTES = 6;

  private static final String FORMAT = "format";
  private static final String FORMAT_VERSION = "1";

  private final Path home;
  private final Path versions;
  private final FileChannel lock;

  Store(Path home) throws IOException {
    this.home = home;
    versions = Files.createDirectories(home.resolve("versions"));
    lock =
        FileChannel.open(
            home.resolve("rollouts.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock()) {
      lock.close();
      throw new IOException(home + " is in use by another AMD");
    }
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException inThisProcess) {
      return false;
    }
  }

  /**
   * Copies a candidate, and returns its version. What is hashed is the copy, which cannot change.
   */
  String copy(Candidate candidate) throws IOException {
    delete("incoming");
    Path incoming = Files.createDirectory(folder("incoming"));
    MessageDigest digest = Signatures.sha256();
    for (Path file : candidate.files()) {
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        throw new IOException(file + " is not a regular file");
      }
      digest.update((file.getFileName() + "\0").getBytes(UTF_8));
      try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
        Files.copy(in, incoming.resolve(String.valueOf(file.getFileName())));
      }
    }
    String version = HexFormat.of().formatHex(digest.digest(), 0, VERSION_BYTES);
    if (Files.notExists(folder(version))) {
      Files.move(incoming, folder(version), StandardCopyOption.ATOMIC_MOVE);
    }
    delete("incoming");
    return version;
  }

  Path folder(String version) {
    return versions.resolve(version);
  }

  void delete(String version) throws IOException {
    if (Files.exists(folder(version))) {
      try (Stream<Path> files = Files.list(folder(version))) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(folder(version));
    }
  }

  /** Reads a state file, if there is one. */
  <T> Optional<T> read(String name, Function<Properties, T> parse) throws IOException {
    Path file = home.resolve(name);
    if (Files.notExists(file)) {
      return Optional.empty();
    }
    try (Reader in = Files.newBufferedReader(file)) {
      Properties stored = new Properties();
      stored.load(in);
      if (!FORMAT_VERSION.equals(stored.remove(FORMAT))) {
        throw new IOException(file + " is damaged, or from a newer AMD");
      }
      return Optional.of(parse.apply(stored));
    } catch (RuntimeException e) {
      throw new IOException(file + " is damaged: " + e, e);
    }
  }

  /** Replaces a state file in one step, so that a crash leaves the old one or the new. */
  void write(String name, Properties state) throws IOException {
    state.setProperty(FORMAT, FORMAT_VERSION);
    StringWriter text = new StringWriter();
    state.store(text, null);
    Path part = home.resolve(name + ".part");
    Files.writeString(
        part,
        text.toString(),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        StandardOpenOption.SYNC);
    Files.move(part, home.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
