package amd.extract.apk.zip;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Limit;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The central directory. Offsets and signatures are those of PKWARE's APPNOTE, section 4.3.
 *
 * @param entries in the directory's order, with any repeated names
 * @param endsFile whether nothing comes after its last record and comment
 */
record Directory(List<Entry> entries, boolean endsFile) {
  private static final int END_SIGNATURE = 0x06054b50;
  private static final int END_BYTES = 22;
  private static final int MAX_COMMENT_BYTES = 0xffff;
  private static final int ZIP64_LOCATOR_SIGNATURE = 0x07064b50;
  private static final int ZIP64_LOCATOR_BYTES = 20;
  private static final int ZIP64_END_BYTES = 56;
  private static final int ZIP64_EXTRA_ID = 1;
  static final long SEE_ZIP64 = 0xffffffffL;
  private static final int RECORD_SIGNATURE = 0x02014b50;
  private static final int RECORD_BYTES = 46;

  /** The heap that an entry takes besides its name. */
  private static final int ENTRY_HEAP_BYTES = 160;

  /** Reads the directory, or returns empty if the file does not end as a ZIP archive does. */
  static Optional<Directory> read(FileBytes file, Allowance allowance) throws IOException {
    int tailBytes =
        (int) Math.min(file.size(), ZIP64_LOCATOR_BYTES + END_BYTES + MAX_COMMENT_BYTES);
    ByteBuffer tail = file.read(file.size() - tailBytes, tailBytes, "its last bytes");
    int end = tailBytes - END_BYTES;
    while (end >= 0 && tail.getInt(end) != END_SIGNATURE) {
      end--;
    }
    if (end < 0) {
      return Optional.empty();
    }
    if (end + END_BYTES + unsignedShort(tail, end + 20) > tailBytes) {
      throw new IOException("the file ends inside its ZIP comment");
    }
    long count = unsignedShort(tail, end + 10);
    long size = unsignedInt(tail, end + 12);
    long offset = unsignedInt(tail, end + 16);
    int locator = end - ZIP64_LOCATOR_BYTES;
    long shift = 0;
    if (locator >= 0 && tail.getInt(locator) == ZIP64_LOCATOR_SIGNATURE) {
      ByteBuffer zip64 = file.read(tail.getLong(locator + 8), ZIP64_END_BYTES, "its ZIP64 record");
      count = zip64.getLong(32);
      size = zip64.getLong(40);
      offset = zip64.getLong(48);
    } else if (count > 0 && !hasRecordAt(file, offset)) {
      // Data was put before the archive, and its offsets were left as they were.
      shift = Math.max(0, file.size() - tailBytes + end - size - offset);
      if (shift > 0
          && file.read(0, Integer.BYTES, "its first bytes").getInt() == Archive.LOCAL_SIGNATURE) {
        throw new IOException(
            "the file is cut off: the last ZIP directory in it is that of an entry");
      }
    }
    return Optional.of(
        new Directory(
            readEntries(
                file.slice(offset + shift, size, "its ZIP directory"), count, shift, allowance),
            end + END_BYTES + unsignedShort(tail, end + 20) == tailBytes));
  }

  private static boolean hasRecordAt(FileBytes file, long offset) throws IOException {
    return file.read(offset, Integer.BYTES, "its ZIP directory").getInt() == RECORD_SIGNATURE;
  }

  private static List<Entry> readEntries(
      FileBytes directory, long count, long shift, Allowance allowance) throws IOException {
    if (count < 0
        || count > directory.size() / RECORD_BYTES
        || directory.size() > Integer.MAX_VALUE / 2) {
      throw new IOException("its ZIP directory is damaged: its size does not fit its entries");
    }
    allowance.count(Limit.ENTRIES, count, "the number of its entries is");
    allowance.hold(
        allowance.memory(2 * directory.size() + count * ENTRY_HEAP_BYTES, "its ZIP directory"));
    ByteBuffer records = directory.read(0, (int) directory.size(), "its ZIP directory");
    List<Entry> entries = new ArrayList<>();
    double inflated = 0;
    try {
      while (entries.size() < count) {
        Entry entry = readEntry(records, shift);
        entries.add(entry);
        inflated += (double) entry.size();
      }
    } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException e) {
      throw new IOException("its ZIP directory is damaged at entry " + (entries.size() + 1), e);
    }
    allowance.limits().require(Limit.INFLATED, (long) inflated, "its inflated size is");
    return List.copyOf(entries);
  }

  private static Entry readEntry(ByteBuffer records, long shift) {
    int at = records.position();
    if (records.getInt(at) != RECORD_SIGNATURE) {
      throw new IllegalArgumentException("no signature");
    }
    int nameBytes = unsignedShort(records, at + 28);
    int extraBytes = unsignedShort(records, at + 30);
    int commentBytes = unsignedShort(records, at + 32);
    records.position(at + RECORD_BYTES + nameBytes + extraBytes + commentBytes);

    // In the order in which a ZIP64 field replaces them: size, compressed size, offset.
    long[] numbers = {
      unsignedInt(records, at + 24), unsignedInt(records, at + 20), unsignedInt(records, at + 42)
    };
    for (int i = 0, used = 0; i < numbers.length; i++) {
      if (numbers[i] == SEE_ZIP64) {
        numbers[i] = records.getLong(zip64Field(records, at + RECORD_BYTES + nameBytes) + used);
        used += Long.BYTES;
      }
      if (numbers[i] < 0) {
        throw new IllegalArgumentException("a negative size");
      }
    }
    byte[] name = new byte[nameBytes];
    records.get(at + RECORD_BYTES, name);
    boolean encryptionFlag = (unsignedShort(records, at + 8) & 1) != 0;
    return new Entry(
        new String(name, UTF_8),
        nameBytes,
        unsignedShort(records, at + 10),
        encryptionFlag,
        records.getInt(at + 16),
        numbers[1],
        numbers[0],
        numbers[2] + shift);
  }

  /** Where the ZIP64 field's data starts, in the record that ends at the buffer's position. */
  private static int zip64Field(ByteBuffer records, int extra) {
    for (int at = extra; at < records.position(); at += 4 + unsignedShort(records, at + 2)) {
      if (unsignedShort(records, at) == ZIP64_EXTRA_ID) {
        return at + 4;
      }
    }
    throw new IllegalArgumentException("no ZIP64 field");
  }

  static int unsignedShort(ByteBuffer bytes, int at) {
    return Short.toUnsignedInt(bytes.getShort(at));
  }

  static long unsignedInt(ByteBuffer bytes, int at) {
    return Integer.toUnsignedLong(bytes.getInt(at));
  }
}
