package amd.server.upload;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the files of a form as they stream in. It belongs to one thread at a time. */
public abstract class FileSink implements AutoCloseable {
  private final Disk.Claim room;
  private final List<Path> files = new ArrayList<>();
  private @Nullable FileChannel current;
  private boolean kept;

  protected FileSink(Disk.Claim room) {
    this.room = room;
  }

  /** Where a part goes. It refuses one that does not belong in the form. */
  protected abstract Path place(String field, String fileName) throws IOException;

  /** Starts a part. */
  public final void begin(String field, String fileName) throws IOException {
    Path file = place(field, fileName);
    current = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    files.add(file);
  }

  /** Takes more of the part. */
  public void write(ByteBuffer bytes) throws IOException {
    room.use(bytes.remaining());
    while (bytes.hasRemaining()) {
      requireNonNull(current).write(bytes);
    }
  }

  /** Ends the part. */
  public void end() throws IOException {
    requireNonNull(current).close();
  }

  /** Says that the files have an owner now, so closing leaves them. */
  public final void keep() {
    kept = true;
  }

  /** The files so far. */
  protected final List<Path> files() {
    return files;
  }

  @Override
  public void close() throws IOException {
    room.close();
    if (current != null) {
      current.close();
    }
    for (Path file : kept ? List.<Path>of() : files) {
      Files.deleteIfExists(file);
    }
  }
}
