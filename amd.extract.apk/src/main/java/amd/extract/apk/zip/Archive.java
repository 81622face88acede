package amd.extract.apk.zip;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** An open ZIP archive. It belongs to one thread, and does not own its channel. */
public final class Archive implements AutoCloseable {
  private static final int LOCAL_SIGNATURE = 0x04034b50;
  private static final int LOCAL_BYTES = 30;
  private static final int CHUNK_BYTES = 1 << 16;

  /** Deflate's Huffman tables come before its first byte of data, and take about this much. */
  private static final int TABLE_BYTES = 512;

  /** Deflate expands at most 1032 times, so a header cannot make us allocate more than that. */
  private static final int MAX_EXPANSION = 1032;

  private final FileBytes file;
  private final List<Entry> entries;
  private final Map<String, Entry> byName = new HashMap<>();
  private final Inflater inflater = new Inflater(true);

  private Archive(FileBytes file, List<Entry> entries) {
    this.file = file;
    this.entries = entries;
    entries.forEach(entry -> byName.putIfAbsent(entry.name(), entry));
  }

  /** Opens an archive, or returns empty if the file does not end as one does. */
  public static Optional<Archive> open(FileChannel channel) throws IOException {
    FileBytes file = new FileBytes(channel, channel.size());
    return Directory.read(file).map(directory -> new Archive(file, directory.entries()));
  }

  /** Every entry, with any repeated names. */
  public List<Entry> entries() {
    return entries;
  }

  /** Whether the file's first bytes are a local header. */
  public boolean startsWithEntry() throws IOException {
    return file.read(0, Integer.BYTES, "its first bytes").getInt() == LOCAL_SIGNATURE;
  }

  /** The first entry with this name. */
  public Optional<Entry> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** An entry's content, unless it is larger than the limit. */
  public byte[] read(Entry entry, int maxMegabytes) throws IOException {
    if (entry.size() > (long) maxMegabytes << 20) {
      throw new ProblemException(
          Problem.LIMIT, entry.name() + " is past the limit of " + maxMegabytes + " MB");
    }
    return head(entry, (int) entry.size());
  }

  /** The start of an entry's content: this many bytes, or all that it has. */
  public byte[] head(Entry entry, int bytes) throws IOException {
    if (entry.size() < 0) {
      throw new IOException(entry.name() + " has a negative size");
    }
    int length = (int) Math.min(bytes, entry.size());
    long start = dataOffset(entry);
    if (entry.method() != Entry.STORED) {
      try {
        return inflate(entry, start, length);
      } catch (DataFormatException e) {
        // Android takes an unknown method for stored, where the data is not deflated.
        if (entry.hasKnownMethod()) {
          throw entry.encryptionFlag()
              ? new ProblemException(Problem.ENCRYPTED, entry.name() + " is encrypted")
              : new IOException(entry.name() + " is damaged: " + e.getMessage(), e);
        }
      }
    }
    return file.read(start, length, entry.name()).array();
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

  private byte[] inflate(Entry entry, long start, int length)
      throws IOException, DataFormatException {
    long left = Math.min(entry.compressedSize(), file.size() - start);
    if (length / MAX_EXPANSION > left) {
      throw new DataFormatException("it claims more data than it can hold");
    }
    byte[] content = new byte[length];
    ByteBuffer chunk =
        ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, (long) length + TABLE_BYTES));
    inflater.reset();
    long position = start;
    for (int done = 0; done < length; ) {
      int inflated = inflater.inflate(content, done, length - done);
      done += inflated;
      if (inflated == 0) {
        if (left <= 0 || inflater.finished() || !inflater.needsInput()) {
          throw new DataFormatException(
              "its data ends after " + done + " of " + entry.size() + " bytes");
        }
        int size = (int) Math.min(chunk.capacity(), left);
        file.fill(chunk.clear().limit(size), position, entry.name());
        inflater.setInput(chunk.array(), 0, size);
        position += size;
        left -= size;
      }
    }
    return content;
  }

  @Override
  public void close() {
    inflater.end();
  }
}
