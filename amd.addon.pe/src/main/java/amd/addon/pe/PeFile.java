package amd.addon.pe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * A Windows program or library, by Microsoft's "PE Format". Only its headers and its imports are
 * read, so its size does not matter.
 */
public final class PeFile {
  private static final int DOS_HEADER_BYTES = 64;
  private static final short DOS_MAGIC = 0x5a4d;
  private static final int SIGNATURE = 0x4550;
  private static final int COFF_BYTES = 24;
  private static final int SECTION_BYTES = 40;
  private static final int DESCRIPTOR_BYTES = 20;
  private static final int PE32 = 0x10b;
  private static final int PE32_PLUS = 0x20b;

  /** The loader reads a section from the start of its sector, unless it maps the file flat. */
  private static final int SECTOR = 0x200;

  /** Names of C++ functions reach a few thousand characters. Their start tells them apart. */
  private static final int NAME_BYTES = 256;

  /** An ordinal has 16 bits, and the largest real programs import some ten thousand names. */
  private static final int MAX_IMPORTS = 1 << 17;

  private final FileChannel file;

  /** By their addresses. A file may list 65,535, and each import is looked up among them. */
  private final NavigableMap<Long, Section> sections = new TreeMap<>();

  private final int thunkBytes;
  private final long importTable;
  private int entries;

  private record Section(long address, long size, long offset, long stored) {}

  private PeFile(FileChannel file, long coffStart) throws IOException {
    this.file = file;
    ByteBuffer coff = whole(coffStart, COFF_BYTES);
    int optionalBytes = coff.getChar(20);
    ByteBuffer optional = whole(coffStart + COFF_BYTES, 128);
    int magic = optional.getChar(0);
    if (magic != PE32 && magic != PE32_PLUS) {
      throw new IOException("the Windows program is damaged: it is neither PE32 nor PE32+");
    }
    thunkBytes = magic == PE32 ? Integer.BYTES : Long.BYTES;
    int directories = magic == PE32 ? 96 : 112;
    importTable = unsigned(optional, directories - 4) < 2 ? 0 : unsigned(optional, directories + 8);
    long mask = unsigned(optional, 36) < SECTOR ? -1 : -SECTOR;
    ByteBuffer table =
        whole(coffStart + COFF_BYTES + optionalBytes, SECTION_BYTES * coff.getChar(6));
    for (int at = 0; at < table.limit(); at += SECTION_BYTES) {
      long stored = unsigned(table, at + 16);
      long offset = unsigned(table, at + 20);
      if (stored > 0 && offset + stored - SECTOR > file.size()) {
        throw new IOException("the Windows program is cut off: a section ends past its end");
      }
      add(
          new Section(
              unsigned(table, at + 12),
              Math.max(stored, unsigned(table, at + 8)),
              offset & mask,
              stored + (offset & ~mask)));
    }
    long headers = unsigned(optional, 60);
    add(new Section(0, headers, 0, headers));
  }

  private void add(Section section) {
    if (section.size() > 0) {
      sections.putIfAbsent(section.address(), section);
    }
  }

  /** Whether a file starts as one does. */
  public static boolean isAt(Path path) throws IOException {
    if (!Files.isRegularFile(path)) {
      return false;
    }
    try (FileChannel file = FileChannel.open(path)) {
      return coffStart(file).isPresent();
    }
  }

  /** Throws if its headers are damaged, or it is cut off. */
  public static void requireWhole(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      open(file);
    }
  }

  /**
   * The functions that it imports, in the order of its table. One that is imported by its number is
   * named as in {@code ws2_32.dll#23}.
   */
  public static List<String> imports(Path path) throws IOException {
    try (FileChannel file = FileChannel.open(path)) {
      return open(file).readImports();
    }
  }

  private static PeFile open(FileChannel file) throws IOException {
    return new PeFile(
        file, coffStart(file).orElseThrow(() -> new IOException("it is no Windows program")));
  }

  private static OptionalLong coffStart(FileChannel file) throws IOException {
    ByteBuffer dos = read(file, 0, DOS_HEADER_BYTES);
    if (dos.limit() < DOS_HEADER_BYTES || dos.getShort(0) != DOS_MAGIC) {
      return OptionalLong.empty();
    }
    long start = unsigned(dos, DOS_HEADER_BYTES - Integer.BYTES);
    ByteBuffer signature = read(file, start, Integer.BYTES);
    return signature.limit() == Integer.BYTES && signature.getInt() == SIGNATURE
        ? OptionalLong.of(start)
        : OptionalLong.empty();
  }

  /** The loader stops at the first descriptor that has no name or no addresses. */
  private List<String> readImports() throws IOException {
    List<String> names = new ArrayList<>();
    for (long at = importTable; at != 0; at += DESCRIPTOR_BYTES) {
      ByteBuffer descriptor = mapped(at, DESCRIPTOR_BYTES);
      long lookups = unsigned(descriptor, 0);
      long addresses = unsigned(descriptor, 16);
      if (unsigned(descriptor, 12) == 0 || addresses == 0) {
        break;
      }
      readLibrary(text(unsigned(descriptor, 12)), lookups == 0 ? addresses : lookups, names);
    }
    return names;
  }

  private void readLibrary(String library, long thunks, List<String> names) throws IOException {
    for (long at = thunks; ; at += thunkBytes) {
      if (++entries > MAX_IMPORTS) {
        throw new ProblemException(
            Problem.LIMIT, "the Windows program lists more than " + MAX_IMPORTS + " imports");
      }
      ByteBuffer bytes = mapped(at, thunkBytes);
      long thunk = thunkBytes == Long.BYTES ? bytes.getLong() : bytes.getInt();
      if (thunk == 0) {
        return;
      }
      // The top bit marks an ordinal. A name follows a hint of two bytes.
      names.add(thunk < 0 ? library + "#" + (thunk & 0xffff) : text(thunk + 2));
    }
  }

  private String text(long address) throws IOException {
    String text = new String(mapped(address, NAME_BYTES).array(), ISO_8859_1);
    return text.indexOf('\0') < 0 ? text : text.substring(0, text.indexOf('\0'));
  }

  /** The bytes at a relative virtual address. What a section does not store is zero in memory. */
  private ByteBuffer mapped(long address, int length) throws IOException {
    Section section =
        Optional.ofNullable(sections.floorEntry(address))
            .map(Map.Entry::getValue)
            .filter(nearest -> address - nearest.address() < nearest.size())
            .orElseThrow(
                () ->
                    new IOException(
                        "the Windows program is damaged: its imports point outside it"));
    long within = address - section.address();
    int stored = (int) Math.max(0, Math.min(length, section.stored() - within));
    byte[] bytes = read(file, section.offset() + within, stored).array();
    return ByteBuffer.wrap(Arrays.copyOf(bytes, length)).order(ByteOrder.LITTLE_ENDIAN);
  }

  private ByteBuffer whole(long offset, int length) throws IOException {
    ByteBuffer bytes = read(file, offset, length);
    if (bytes.limit() < length) {
      throw new IOException("the Windows program is cut off in its headers");
    }
    return bytes;
  }

  private static ByteBuffer read(FileChannel file, long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    for (int read = 0; read >= 0 && bytes.hasRemaining(); ) {
      read = file.read(bytes, offset + bytes.position());
    }
    return bytes.flip();
  }

  private static long unsigned(ByteBuffer bytes, int index) {
    return Integer.toUnsignedLong(bytes.getInt(index));
  }
}
