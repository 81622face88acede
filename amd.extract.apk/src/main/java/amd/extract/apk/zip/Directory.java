package amd.extract.apk.zip;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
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
 */
record Directory(List<Entry> entries) {
  private static final int END_SIGNATURE = 0x06054b50;
  private static final int END_BYTES = 22;
  private static final int MAX_COMMENT_BYTES = 0xffff;
  private static final int ZIP64_LOCATOR_SIGNATURE = 0x07064b50;
  private static final int ZIP64_LOCATOR_BYTES = 20;
  private static final int ZIP64_END_BYTES = 56;
  private static final int ZIP64_EXTRA_ID = 1;
  private static final long SEE_ZIP64 = 0xffffffffL;
  private static final int RECORD_SIGNATURE = 0x02014b50;
  private static final int RECORD_BYTES = 46;

  /** Room for half a million entries with ordinary names; large games have 25,000. */
  private static final int MAX_DIRECTORY_MEGABYTES = 64;

  /** Reads the directory, or returns empty if the file does not end as a ZIP archive does. */
  static Optional<Directory> read(FileBytes file) throws IOException {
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
    if (locator >= 0 && tail.getInt(locator) == ZIP64_LOCATOR_SIGNATURE) {
      ByteBuffer zip64 = file.read(tail.getLong(locator + 8), ZIP64_END_BYTES, "its ZIP64 record");
      count = zip64.getLong(32);
      size = zip64.getLong(40);
      offset = zip64.getLong(48);
    }
    file.require(offset, size, "its ZIP directory");
    if (size > MAX_DIRECTORY_MEGABYTES << 20) {
      throw new ProblemException(
          Problem.LIMIT,
          "its ZIP directory is past the limit of " + MAX_DIRECTORY_MEGABYTES + " MB");
    }
    ByteBuffer records = file.read(offset, (int) size, "its ZIP directory");
    List<Entry> entries = new ArrayList<>();
    try {
      while (entries.size() < count) {
        entries.add(readEntry(records));
      }
    } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException e) {
      throw new IOException("its ZIP directory is damaged at entry " + (entries.size() + 1), e);
    }
    return Optional.of(new Directory(List.copyOf(entries)));
  }

  private static Entry readEntry(ByteBuffer records) {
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
    }
    byte[] name = new byte[nameBytes];
    records.get(at + RECORD_BYTES, name);
    boolean encryptionFlag = (unsignedShort(records, at + 8) & 1) != 0;
    return new Entry(
        new String(name, UTF_8),
        unsignedShort(records, at + 10),
        encryptionFlag,
        numbers[1],
        numbers[0],
        numbers[2]);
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

  private static long unsignedInt(ByteBuffer bytes, int at) {
    return Integer.toUnsignedLong(bytes.getInt(at));
  }
}
