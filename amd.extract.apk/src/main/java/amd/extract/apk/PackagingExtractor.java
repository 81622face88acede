package amd.extract.apk;

import amd.api.sample.Extractor;
import amd.api.sample.Packaging;
import amd.api.sample.Problem;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.osgi.service.component.annotations.Component;

/**
 * Looks over an archive without inflating it: for signs of tampering, for embedded code, and for
 * DEX files that are plainly broken, which no model might otherwise open.
 */
@Component(service = Extractor.class)
public final class PackagingExtractor extends AppExtractor<Packaging> {
  private static final int DEX_FILE_SIZE_OFFSET = 32;

  public PackagingExtractor() {
    super(Packaging.class);
  }

  @Override
  protected Optional<Packaging> read(AppFile app, Consumer<Problem> problems) throws IOException {
    if (app.archive().isEmpty()) {
      return Optional.of(new Packaging(List.of(), List.of()));
    }
    Archive archive = app.archive().get();
    Set<Entry> loaded = new LinkedHashSet<>(AppFile.loadedDexEntries(archive));
    List<String> embedded = new ArrayList<>();
    for (Entry entry : archive.entries()) {
      try {
        if (loaded.contains(entry)) {
          requireDexHeader(archive, entry);
        } else if (mayHideCode(entry.name()) && isCode(archive.head(entry, Magic.BYTES))) {
          embedded.add(entry.name());
        }
      } catch (IOException e) {
        problems.accept(Problem.of(e));
      }
    }
    return Optional.of(new Packaging(tampering(archive), embedded));
  }

  private static boolean mayHideCode(String name) {
    return name.startsWith("assets/")
        || name.startsWith("res/raw")
        || name.endsWith(".jar")
        || AppReader.isNamedAsApp(name);
  }

  private static boolean isCode(byte[] head) {
    return Magic.isDex(head) || Magic.isZip(head);
  }

  private static void requireDexHeader(Archive archive, Entry entry) throws IOException {
    int needed = DEX_FILE_SIZE_OFFSET + Integer.BYTES;
    byte[] head = archive.head(entry, needed);
    if (head.length < needed || !Magic.isDex(head)) {
      throw new IOException(entry.name() + " is not a DEX file");
    }
    long declared =
        Integer.toUnsignedLong(
            ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN).getInt(DEX_FILE_SIZE_OFFSET));
    if (declared > entry.size()) {
      throw new IOException(
          entry.name() + " is cut off after " + entry.size() + " of " + declared + " bytes");
    }
  }

  /** Each sign is named once, with the first entry that shows it. */
  private static List<String> tampering(Archive archive) throws IOException {
    Map<String, Predicate<Entry>> signs = new LinkedHashMap<>();
    signs.put("unknown compression method", entry -> !entry.hasKnownMethod());
    signs.put("encryption flag", Entry::encryptionFlag);
    signs.put(
        "repeated entry name", entry -> !archive.find(entry.name()).equals(Optional.of(entry)));
    List<String> found = new ArrayList<>();
    signs.forEach(
        (sign, shows) ->
            archive.entries().stream()
                .filter(shows)
                .findFirst()
                .ifPresent(entry -> found.add(sign + ": " + entry.name())));
    if (hasDataBefore(archive)) {
      found.add("data before the archive");
    }
    return found;
  }

  /**
   * Gradle's incremental builds leave unlisted entries at the start, so a first entry at an offset
   * is a sign only if the file does not start with an entry at all.
   */
  private static boolean hasDataBefore(Archive archive) throws IOException {
    return !archive.entries().isEmpty() && !archive.startsWithEntry();
  }
}
