package amd.extract.apk.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Limit;
import amd.extract.apk.resource.BinaryXml;
import amd.extract.apk.resource.Document;
import amd.extract.apk.resource.ProtoElement;
import amd.extract.apk.resource.ProtoTable;
import amd.extract.apk.resource.ResourceTable;
import amd.extract.apk.resource.Resources;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One APK, or one module of an app bundle: a manifest, with its code, resources and assets. It
 * belongs to one thread.
 */
public final class Module {
  /** Where an APK has its manifest. */
  public static final String MANIFEST = "AndroidManifest.xml";

  /** Where a module of a bundle has it, after its own name. */
  static final String BUNDLE_MANIFEST = "/manifest/" + MANIFEST;

  /**
   * The most heap that a byte of binary XML takes when it is parsed, and a byte of a bundle's
   * messages.
   */
  private static final int BINARY_HEAP = 12;

  private static final int MESSAGE_HEAP = 32;

  /** Each of thousands of assets may be unreadable, and a few say enough. */
  static final int MAX_FAILURES = 10;

  private static final Pattern TEXT = Pattern.compile("\\uFEFF?\\s*<(\\?xml|manifest|!--)");
  private static final int TEXT_BYTES = 32;

  private final String name;
  private final Archive archive;
  private final Optional<String> folder;
  private final Allowance allowance;
  private @Nullable Document manifest;
  private @Nullable IOException manifestFailure;
  private @Nullable Map<Entry, Unpacking> suspects;
  private final List<String> otherArchives = new ArrayList<>();
  private final List<IOException> unreadable = new ArrayList<>();

  /**
   * Takes the APK's name within what holds it, which is empty for a file on its own, and the
   * module's folder if the archive is a bundle.
   */
  Module(String name, Archive archive, Optional<String> folder, Allowance allowance) {
    this.name = name;
    this.archive = archive;
    this.folder = folder;
    this.allowance = allowance;
  }

  /** Its name within the archive or folder that holds it, or an empty one. */
  public String name() {
    return name;
  }

  /** The archive that it is, or that it shares with a bundle's other modules. */
  public Archive archive() {
    return archive;
  }

  /** Whether it is an APK, and so can be signed as one. */
  public boolean isApk() {
    return folder.isEmpty();
  }

  /** The name of one of its entries, from the outside in. */
  public String path(String entry) {
    return name.isEmpty() ? entry : name + "!" + entry;
  }

  /** A failure to read it, with its name. */
  public Problem problem(IOException failure) {
    return name.isEmpty() ? Problem.of(failure) : Problem.of(failure).in(name);
  }

  /**
   * Whether it has a manifest, be that broken. One in plain text is that of a library or of source
   * code.
   */
  boolean isApp() {
    Optional<Entry> entry = manifestEntry();
    try {
      return entry.isPresent()
          && (rootAttribute("package").isPresent()
              || !TEXT.matcher(new String(archive.head(entry.get(), TEXT_BYTES), UTF_8))
                  .lookingAt());
    } catch (IOException reportedWithTheManifest) {
      return true;
    }
  }

  boolean isSplit() {
    return rootAttribute("split").isPresent();
  }

  private Optional<Entry> manifestEntry() {
    return archive.find(folder.map(own -> own + BUNDLE_MANIFEST).orElse(MANIFEST));
  }

  /** Its manifest, which is read once. */
  public Document manifest() throws IOException {
    if (manifestFailure != null) {
      throw manifestFailure;
    }
    try {
      manifest = manifest == null ? readManifest() : manifest;
      return manifest;
    } catch (IOException e) {
      manifestFailure = e;
      throw e;
    }
  }

  private Document readManifest() throws IOException {
    Entry entry =
        manifestEntry()
            .orElseThrow(
                () ->
                    new ProblemException(
                        Problem.NOT_AN_APP, "it is a ZIP archive without " + MANIFEST));
    byte[] bytes = read(entry, Limit.MANIFEST, isApk() ? BINARY_HEAP : MESSAGE_HEAP);
    Optional<Document> document;
    try {
      document =
          (isApk() ? BinaryXml.parse(bytes) : Optional.of(ProtoElement.parse(bytes)))
              .filter(found -> found.root().tag().equals("manifest"));
    } catch (IOException | IndexOutOfBoundsException e) {
      throw damagedManifest(e);
    }
    return document.orElseThrow(() -> new IOException(MANIFEST + " has no <manifest> element"));
  }

  /** The failure for a manifest that makes no sense. */
  public static IOException damagedManifest(Exception cause) {
    return new IOException(
        MANIFEST + " is cut off, damaged, or not in Android's binary form", cause);
  }

  /**
   * An attribute of its manifest's root, such as {@code package}. It is empty if that cannot be
   * read.
   */
  Optional<String> rootAttribute(String attribute) {
    try {
      return manifest().root().plainAttribute(attribute).filter(value -> !value.isEmpty());
    } catch (IOException | IndexOutOfBoundsException reportedByWhoeverReadsIt) {
      return Optional.empty();
    }
  }

  /** Reads its table of resources. */
  public Resources resources() throws IOException {
    String table = folder.map(own -> own + "/resources.pb").orElse("resources.arsc");
    Entry entry = archive.find(table).orElseThrow(() -> new IOException(table + " is missing"));
    return isApk()
        ? new ResourceTable(read(entry, Limit.RESOURCES, 1))
        : new ProtoTable(read(entry, Limit.RESOURCES, MESSAGE_HEAP));
  }

  private byte[] read(Entry entry, Limit limit, int heapPerByte) throws IOException {
    allowance.limits().require(limit, entry.size(), entry.name() + " is");
    allowance.unpack(entry.size(), entry.name());
    allowance.hold(allowance.memory(entry.size() * heapPerByte, entry.name()));
    return archive.read(entry);
  }

  /**
   * {@code classes.dex}, {@code classes2.dex} and so on, up to the first that is missing. Android
   * loads those.
   */
  public List<Entry> code() {
    String start = folder.map(own -> own + "/dex/classes").orElse("classes");
    List<Entry> entries = new ArrayList<>();
    for (Optional<Entry> next = archive.find(start + ".dex");
        next.isPresent();
        next = archive.find(start + (entries.size() + 1) + ".dex")) {
      entries.add(next.get());
    }
    return entries;
  }

  /**
   * The entries that start as code does or are named so, and that Android does not load. It tells
   * of each that cannot be read.
   */
  Map<Entry, Unpacking> suspects(Consumer<IOException> failures) {
    if (suspects == null) {
      suspects = new LinkedHashMap<>();
      for (Entry entry : hidingPlaces()) {
        try {
          Content content = Content.of(bytes -> archive.head(entry, bytes));
          if (content.mayBeCode() || Magic.isNamedAsCode(entry.name())) {
            suspects.put(entry, content.unpacking(archive, entry, allowance));
          } else if (content == Content.OTHER_ARCHIVE) {
            otherArchives.add(path(entry.name()));
          }
        } catch (IOException e) {
          unreadable.add(e);
        }
      }
    }
    unreadable.stream().limit(MAX_FAILURES).forEach(failures);
    return suspects;
  }

  /** The paths of the entries that are archives which we cannot open. */
  List<String> otherArchives() {
    suspects(reportedWithThePackaging -> {});
    return otherArchives;
  }

  /**
   * All but its manifest and code, since builds move raw resources to any name, and an app can open
   * its own file.
   */
  private List<Entry> hidingPlaces() {
    Set<Entry> loaded = new HashSet<>(code());
    String start = folder.map(own -> own + "/").orElse("");
    List<Entry> places = new ArrayList<>();
    for (Entry entry : archive.entries()) {
      String path = entry.name();
      if ((path.startsWith(start) || (start.equals("base/") && isInNoModule(path)))
          && !loaded.contains(entry)
          && !path.equals(MANIFEST)) {
        places.add(entry);
      }
    }
    return places;
  }

  private boolean isInNoModule(String path) {
    return archive
        .find(path.substring(0, Math.max(0, path.indexOf('/'))) + BUNDLE_MANIFEST)
        .isEmpty();
  }
}
