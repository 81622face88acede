package amd.extract.apk.zip;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.apk.limit.Allowance;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/**
 * A file, or a stretch of one, that is read by position. Reading past the end is an error with a
 * name.
 */
public final class FileBytes {
  private static final int CHUNK_BYTES = 1 << 16;

  private final ReadAhead source;
  private final long start;
  private final long size;

  /** Present if these bytes are all of that. */
  private final Optional<Path> file;

  private FileBytes(ReadAhead source, long start, long size, Optional<Path> file) {
    this.source = source;
    this.start = start;
    this.size = size;
    this.file = file;
  }

  /** Opens a file, which the allowance holds. */
  public static FileBytes open(Path file, Allowance allowance) throws IOException {
    // Opening a named pipe could block for ever.
    if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
      throw new ProblemException(Problem.NOT_AN_APP, "it is not a regular file");
    }
    FileChannel channel = FileChannel.open(file);
    allowance.hold(channel);
    return new FileBytes(new ReadAhead(channel), 0, channel.size(), Optional.of(file));
  }

  /** The whole file that they lie in. */
  public FileChannel channel() {
    return source.channel();
  }

  /** Where they start in it. */
  public long start() {
    return start;
  }

  /** How many they are. */
  public long size() {
    return size;
  }

  /** Its first bytes: this many, or all that it has. */
  public byte[] head(int bytes) throws IOException {
    return read(0, (int) Math.min(bytes, size), "its first bytes").array();
  }

  /** Its hash, in lower-case hexadecimal. */
  public String sha256() throws IOException {
    MessageDigest digest = newDigest();
    copyTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return HexFormat.of().formatHex(digest.digest());
  }

  /** SHA-256. */
  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }

  /** A file of just these bytes: its own, or else a copy that the allowance holds. */
  public Path asFile(Allowance allowance, String name) throws IOException {
    if (file.isPresent()) {
      return file.get();
    }
    Path copy = allowance.temporaryFile(size, name);
    try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE)) {
      copyTo(out);
    }
    return copy;
  }

  private void copyTo(OutputStream out) throws IOException {
    ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, size));
    for (long done = 0; done < size; done += chunk.limit()) {
      fill(chunk.clear().limit((int) Math.min(CHUNK_BYTES, size - done)), done, "its own length");
      out.write(chunk.array(), 0, chunk.limit());
    }
  }

  FileBytes slice(long position, long length, String what) throws IOException {
    require(position, length, what);
    return new FileBytes(source, start + position, length, Optional.empty());
  }

  ByteBuffer read(long position, int length, String what) throws IOException {
    require(position, length, what);
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    // In pieces, since Java reads through a native buffer of the same size, and keeps that.
    while (bytes.position() < length) {
      fill(
          bytes.limit(Math.min(length - bytes.position(), CHUNK_BYTES) + bytes.position()),
          position + bytes.position(),
          what);
    }
    return bytes.flip();
  }

  void fill(ByteBuffer bytes, long position, String what) throws IOException {
    long next = start + position;
    while (bytes.hasRemaining()) {
      int read = source.read(bytes, next);
      if (read < 0) {
        throw endsInside(what);
      }
      next += read;
    }
  }

  void require(long position, long length, String what) throws IOException {
    if (position < 0 || length < 0 || length > size - position) {
      throw endsInside(what);
    }
  }

  private static IOException endsInside(String what) {
    return new IOException("the file ends inside " + what);
  }
}
