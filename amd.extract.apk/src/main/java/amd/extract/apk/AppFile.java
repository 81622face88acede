package amd.extract.apk;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An open APK, or a bare DEX file. It is the facet that this bundle's other extractors start from.
 */
public final class AppFile implements AutoCloseable {
  /** Where an APK has its manifest. */
  public static final String MANIFEST = "AndroidManifest.xml";

  /** The largest DEX files in real apps have about 20 MB. */
  private static final int MAX_DEX_MEGABYTES = 256;

  /** The largest real apps have about 300 MB in all. */
  private static final int MAX_CODE_MEGABYTES = 2048;

  private final FileChannel channel;
  private final Optional<Archive> archive;

  /** One of the app's DEX files, which is not read until its bytes are asked for. */
  public record DexEntry(String name, Content content) {}

  /** Reads bytes on demand. */
  public interface Content {
    byte[] read() throws IOException;
  }

  private AppFile(FileChannel channel, Optional<Archive> archive) {
    this.channel = channel;
    this.archive = archive;
  }

  /** Opens a file, or throws with the reason why it is not an app. */
  static AppFile open(Path file) throws IOException {
    if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
      throw new ProblemException(Problem.NOT_AN_APP, "it is not a regular file");
    }
    FileChannel channel = FileChannel.open(file);
    try {
      return new AppFile(channel, openArchive(channel));
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private static Optional<Archive> openArchive(FileChannel channel) throws IOException {
    if (channel.size() == 0) {
      throw new ProblemException(Problem.NOT_AN_APP, "the file is empty");
    }
    ByteBuffer head = ByteBuffer.allocate(Magic.BYTES);
    channel.read(head, 0);
    // An archive comes first: a file can be both, and Android then installs the archive.
    Optional<Archive> archive = Archive.open(channel);
    if (archive.isPresent() || Magic.isDex(head.array())) {
      return archive;
    }
    if (Magic.isZip(head.array())) {
      throw new IOException(
          "the file is cut off: it starts as a ZIP archive, and has no directory at its end");
    }
    throw new ProblemException(
        Problem.NOT_AN_APP,
        "it is neither an APK nor a DEX file, nor facts in a .json or .jsonl file");
  }

  /** The file itself. */
  public FileChannel channel() {
    return channel;
  }

  /** The archive, unless this is a bare DEX file. */
  public Optional<Archive> archive() {
    return archive;
  }

  /** The DEX files that Android loads. */
  public List<DexEntry> dexFiles() throws IOException {
    if (archive.isEmpty()) {
      return List.of(new DexEntry("the DEX file", this::readBareDex));
    }
    List<Entry> entries = loadedDexEntries(archive.get());
    if (entries.stream().mapToDouble(Entry::size).sum() > (long) MAX_CODE_MEGABYTES << 20) {
      throw new ProblemException(
          Problem.LIMIT,
          "its DEX files are past the limit of " + MAX_CODE_MEGABYTES + " MB in all");
    }
    return entries.stream()
        .map(
            entry -> new DexEntry(entry.name(), () -> archive.get().read(entry, MAX_DEX_MEGABYTES)))
        .toList();
  }

  /** {@code classes.dex}, {@code classes2.dex} and so on, up to the first that is missing. */
  static List<Entry> loadedDexEntries(Archive archive) {
    List<Entry> entries = new ArrayList<>();
    Optional<Entry> next = archive.find("classes.dex");
    while (next.isPresent()) {
      entries.add(next.get());
      next = archive.find("classes" + (entries.size() + 1) + ".dex");
    }
    return entries;
  }

  private byte[] readBareDex() throws IOException {
    if (channel.size() > MAX_DEX_MEGABYTES << 20) {
      throw new ProblemException(
          Problem.LIMIT, "the DEX file is past the limit of " + MAX_DEX_MEGABYTES + " MB");
    }
    return Channels.newInputStream(channel.position(0)).readAllBytes();
  }

  @Override
  public void close() throws IOException {
    archive.ifPresent(Archive::close);
    channel.close();
  }
}
