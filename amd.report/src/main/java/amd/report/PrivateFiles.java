package amd.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Files that other users of the machine cannot read. Where there are no POSIX permissions, they
 * inherit their folder's.
 */
public final class PrivateFiles {
  private static final boolean POSIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  private PrivateFiles() {}

  /** Makes a folder that only its owner can enter, unless there is one. */
  public static Path folder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      try {
        setPermissions(Files.createDirectories(folder), "rwx------");
      } catch (FileAlreadyExistsException e) {
        throw new IOException(e.getFile() + " is not a folder", e);
      }
    }
    return folder;
  }

  /** Replaces a file in one step, so that a crash leaves the old content or the new. */
  public static void write(Path file, byte[] content) throws IOException {
    // Java gives a temporary file to its owner alone.
    Path part =
        Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), ".", ".part");
    try {
      Files.write(part, content, StandardOpenOption.SYNC);
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(part);
    }
  }

  static String permissions(Path file) throws IOException {
    return POSIX ? PosixFilePermissions.toString(Files.getPosixFilePermissions(file)) : "rw-rw-rw-";
  }

  static void setPermissions(Path file, String permissions) throws IOException {
    if (POSIX) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
    }
  }
}
