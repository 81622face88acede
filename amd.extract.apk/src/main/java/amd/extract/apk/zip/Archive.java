package amd.extract.apk.zip;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.apk.limit.Allowance;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DataFormatException;

/** An open ZIP archive, which lasts as long as its allowance holds it. It belongs to one thread. */
public final class Archive {
  static final int LOCAL_SIGNATURE = 0x04034b50;
  private static final int LOCAL_BYTES = 30;
  private static final int ENCRYPTION_FLAG = 1;
  private static final int DESCRIPTOR_FLAG = 8;
  private static final int CHUNK_BYTES = 1 << 16;

  private final FileBytes file;
  private final Directory directory;
  private final Allowance allowance;
  private final Map<String, Entry> byName = new HashMap<>();
  private final Inflation inflation;

  private Archive(FileBytes file, Directory directory, Allowance allowance) {
    this.file = file;
    this.directory = directory;
    this.allowance = allowance;
    directory.entries().forEach(entry -> byName.putIfAbsent(entry.name(), entry));
    inflation = new Inflation(file);
    allowance.hold(inflation);
  }

  /** Opens an archive, or returns empty if the bytes do not end as one does. */
  public static Optional<Archive> open(FileBytes file, Allowance allowance) throws IOException {
    return Directory.read(file, allowance)
        .map(directory -> new Archive(file, directory, allowance));
  }

  /** The archive itself. */
  public FileBytes bytes() {
    return file;
  }

  /** Every entry, with any repeated names. */
  public List<Entry> entries() {
    return directory.entries();
  }

  /** Whether anything follows its end. */
  public boolean hasDataAfter() {
    return !directory.endsFile();
  }

  /** The first entry with this name. */
  public Optional<Entry> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** An entry's content. The caller has checked that its size is within a limit. */
  public byte[] read(Entry entry) throws IOException {
    if (entry.size() > Integer.MAX_VALUE - CHUNK_BYTES) {
      throw new IOException(entry.name() + " is larger than a Java array");
    }
    return head(entry, (int) entry.size());
  }

  /** The start of an entry's content: this many bytes, or all that it has. */
  public byte[] head(Entry entry, int bytes) throws IOException {
    int length = (int) Math.min(bytes, entry.size());
    long start = dataOffset(entry);
    if (isDeflated(entry, start)) {
      byte[] content = new byte[length];
      inflate(entry, start, length, content, OutputStream.nullOutputStream());
      return content;
    }
    return file.read(start, length, entry.name()).array();
  }

  /**
   * An entry's content for reading by position: where it lies, or else inflated into a temporary
   * file.
   */
  public FileBytes unpack(Entry entry) throws IOException {
    long start = dataOffset(entry);
    // Even a stored one counts, since any number of entries can claim the same bytes.
    allowance.unpack(entry.size(), entry.name());
    if (!isDeflated(entry, start)) {
      return file.slice(start, entry.size(), entry.name());
    }
    Path copy = allowance.temporaryFile(entry.size(), entry.name());
    try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE)) {
      inflate(entry, start, entry.size(), new byte[CHUNK_BYTES], out);
    }
    return FileBytes.open(copy, allowance);
  }

  /**
   * Android takes an unknown method for stored or for deflated, by its version, so the data
   * decides.
   */
  private boolean isDeflated(Entry entry, long start) throws IOException {
    if (entry.hasKnownMethod()) {
      return entry.method() == Entry.DEFLATED;
    }
    try {
      int length = (int) Math.min(entry.size(), CHUNK_BYTES);
      inflation.run(entry, start, length, new byte[length], OutputStream.nullOutputStream());
      return true;
    } catch (DataFormatException stored) {
      return false;
    }
  }

  private void inflate(Entry entry, long start, long length, byte[] buffer, OutputStream out)
      throws IOException {
    try {
      inflation.run(entry, start, length, buffer, out);
    } catch (DataFormatException e) {
      throw entry.encryptionFlag()
          ? new ProblemException(Problem.ENCRYPTED, entry.name() + " is encrypted")
          : new IOException(entry.name() + " is damaged: " + e.getMessage(), e);
    }
  }

  private long dataOffset(Entry entry) throws IOException {
    ByteBuffer header = file.read(entry.headerOffset(), LOCAL_BYTES, entry.name());
    if (header.getInt(0) != LOCAL_SIGNATURE) {
      throw new IOException(entry.name() + " is not where the ZIP directory says");
    }
    return entry.headerOffset()
        + LOCAL_BYTES
        + Directory.unsignedShort(header, 26)
        + Directory.unsignedShort(header, 28);
  }

  /**
   * Whether an entry's local header says what the directory does. Its sizes may be left to a
   * descriptor after the data, or to a ZIP64 field.
   */
  public boolean agreesWithLocalHeader(Entry entry) throws IOException {
    int length = LOCAL_BYTES + entry.nameBytes();
    if (entry.headerOffset() > file.size() - length) {
      return false;
    }
    ByteBuffer header = file.read(entry.headerOffset(), length, entry.name());
    int flags = Directory.unsignedShort(header, 6);
    long size = Directory.unsignedInt(header, 22);
    return header.getInt(0) == LOCAL_SIGNATURE
        && Directory.unsignedShort(header, 8) == entry.method()
        && ((flags & ENCRYPTION_FLAG) != 0) == entry.encryptionFlag()
        && Directory.unsignedShort(header, 26) == entry.nameBytes()
        && UTF_8
            .decode(header.slice(LOCAL_BYTES, entry.nameBytes()))
            .toString()
            .equals(entry.name())
        && ((flags & DESCRIPTOR_FLAG) != 0
            || size == Directory.SEE_ZIP64
            || (size == entry.size()
                && Directory.unsignedInt(header, 18) == entry.compressedSize()
                && header.getInt(14) == entry.crc()));
  }
}
