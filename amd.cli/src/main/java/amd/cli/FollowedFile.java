package amd.cli;

import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file that is read as it grows. It fails if the path no longer leads to what was read. */
final class FollowedFile extends FilterInputStream {
  private final Path file;
  private final @Nullable Object identity;
  private long position;

  FollowedFile(Path file) throws IOException {
    super(Files.newInputStream(file));
    this.file = file;
    identity = attributes().fileKey();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int read = super.read(into, offset, length);
    position += Math.max(0, read);
    if (read < 0) {
      BasicFileAttributes now = attributes();
      if (now.isRegularFile()
          && (now.size() < position || !Objects.equals(now.fileKey(), identity))) {
        throw new IOException("it was replaced or cut short while it was watched; watch it again");
      }
    }
    return read;
  }

  private BasicFileAttributes attributes() throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class);
  }
}
