package amd.extract.apk.packaging;

import amd.api.internal.Packed;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Limit;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import amd.extract.apk.zip.FileBytes;
import java.io.ByteArrayInputStream;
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

/**
 * An entry that may hold an app or code: as it is, or gzipped, which any app can undo with
 * Android's own classes.
 */
record Hideout(Archive archive, Entry entry, Allowance allowance) {
  /** Well past gzip's header and first block, unless those were made long on purpose. */
  private static final int PEEK_BYTES = 1 << 11;

  private static final int CHUNK_BYTES = 1 << 16;

  /** Takes the entry's first bytes, and whether its name is one of code. */
  Optional<Unpacking> code(byte[] head, boolean namedAsCode) throws IOException {
    if (Magic.isGzip(head) && mayBeGzippedCode()) {
      return Optional.of(this::gunzipped);
    }
    return Magic.isCode(head) || namedAsCode
        ? Optional.of(() -> archive.unpack(entry))
        : Optional.empty();
  }

  private boolean mayBeGzippedCode() throws IOException {
    byte[] start = archive.head(entry, PEEK_BYTES);
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(start))) {
      byte[] head = in.readNBytes(Magic.BYTES);
      return head.length < Magic.BYTES
          ? start.length < entry.size()
          : Magic.isCode(head) || Magic.isGzip(head);
    } catch (EOFException peekedTooLittle) {
      return start.length < entry.size();
    } catch (ZipException notGzipAfterAll) {
      return false;
    }
  }

  private FileBytes gunzipped() throws IOException {
    FileBytes bytes = archive.unpack(entry);
    for (int depth = 1; Magic.isGzip(bytes.head(Magic.BYTES)); depth++) {
      allowance.limits().require(Limit.NESTING, depth, "the depth of " + entry.name() + " is");
      Path packed = bytes.asFile(allowance, entry.name());
      Path plain = allowance.temporaryFile(measure(packed), entry.name());
      try (InputStream in = Packed.open(packed);
          OutputStream out = Files.newOutputStream(plain, StandardOpenOption.WRITE)) {
        in.transferTo(out);
      }
      bytes = FileBytes.open(plain, allowance);
    }
    return bytes;
  }

  /** The size in gzip's trailer is only a claim, and a bomb must be refused before it is stored. */
  private long measure(Path packed) throws IOException {
    byte[] chunk = new byte[CHUNK_BYTES];
    long size = 0;
    try (InputStream in = Packed.open(packed)) {
      for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
        allowance.unpack(read, entry.name());
        size += read;
      }
    }
    return size;
  }
}
