package amd.extract.apk.packaging;

import amd.api.internal.Packed;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Limit;
import amd.extract.apk.zip.FileBytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Looks into gzipped bytes, and unpacks them within an allowance. */
final class Gzip {
  /** Well past the header and the first block's tables, unless those were made long on purpose. */
  private static final int PEEK_BYTES = 1 << 11;

  private static final int CHUNK_BYTES = 1 << 16;

  private Gzip() {}

  /** The start of the content, as far as it is sound. It is empty if that lies too far in. */
  static Optional<byte[]> peek(Start packed) throws IOException {
    byte[] start = packed.head(PEEK_BYTES);
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(start))) {
      for (int next = in.read(); next >= 0 && head.size() < Magic.BYTES; next = in.read()) {
        head.write(next);
      }
    } catch (ZipException damaged) {
      return Optional.of(head.toByteArray());
    } catch (EOFException cutOff) {
      // Either the content is, or only what was read of it.
    }
    return head.size() == Magic.BYTES || start.length < PEEK_BYTES
        ? Optional.of(head.toByteArray())
        : Optional.empty();
  }

  /** What is within every layer of gzip, in a file that the allowance holds. */
  static FileBytes undo(FileBytes gzipped, String name, Allowance allowance) throws IOException {
    FileBytes bytes = gzipped;
    for (int depth = 1; Magic.isGzip(bytes.head(Magic.BYTES)); depth++) {
      allowance.limits().require(Limit.NESTING, depth, "the depth of " + name + " is");
      Path packed = bytes.asFile(allowance, name);
      Path plain = allowance.temporaryFile(measure(packed, name, allowance), name);
      try (InputStream in = Packed.open(packed);
          OutputStream out = Files.newOutputStream(plain, StandardOpenOption.WRITE)) {
        in.transferTo(out);
      }
      bytes = FileBytes.open(plain, allowance);
    }
    return bytes;
  }

  /** The size in the trailer is only a claim, and a bomb must be refused before it is stored. */
  private static long measure(Path packed, String name, Allowance allowance) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    long size = 0;
    try (InputStream in = Packed.open(packed)) {
      for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
        allowance.unpack(read, name);
        size += read;
      }
    }
    return size;
  }
}
