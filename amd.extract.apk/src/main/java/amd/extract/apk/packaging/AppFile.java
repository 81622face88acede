package amd.extract.apk.packaging;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Limit;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import amd.extract.apk.zip.FileBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * An open file, and the app that is in it. It is the facet that this bundle's other extractors
 * start from.
 *
 * @param modules those of its app, the base first; none for a bare DEX file, or an archive of
 *     several apps
 * @param loose what an archive or a folder holds besides, and might be an app or code
 * @param workings what its extractors share, by its type
 */
public record AppFile(
    List<Module> modules,
    Optional<FileBytes> bareDex,
    Loose loose,
    Allowance allowance,
    Map<Class<?>, Object> workings)
    implements AutoCloseable {

  AppFile(List<Module> modules, Optional<FileBytes> bareDex, Loose loose, Allowance allowance) {
    this(modules, bareDex, loose, allowance, new HashMap<>());
  }

  /** The one object of a type that this file's extractors share. */
  public <T> T shared(Class<T> type, Supplier<T> first) {
    return type.cast(workings.computeIfAbsent(type, absent -> first.get()));
  }

  /**
   * The rest of an archive that is no app itself: what may be code, the names of archives that we
   * cannot open, and what is wrong with those entries that could not be looked at.
   */
  record Loose(Map<String, Unpacking> files, List<String> otherArchives, List<Problem> problems) {
    static final Loose NONE = new Loose(Map.of(), List.of(), List.of());
  }

  /**
   * Opens a file or a folder of splits, or throws with the reason why it is not an app. It closes
   * the allowance.
   */
  static AppFile open(Path path, Allowance allowance) throws IOException {
    boolean opened = false;
    try {
      AppFile app =
          Files.isDirectory(path)
              ? Container.ofFolder(path, allowance)
              : ofFile(FileBytes.open(path, allowance), allowance);
      opened = true;
      return app;
    } finally {
      if (!opened) {
        allowance.close();
      }
    }
  }

  /** Only a file that looks like ours is held to the limit on its size. */
  private static AppFile ofFile(FileBytes file, Allowance allowance) throws IOException {
    Optional<Archive> archive = archiveOrDex(file, allowance);
    allowance.addFile(file.size());
    return of(file, archive, allowance);
  }

  /** Opens what lies within another file, and shares its allowance. */
  static AppFile of(FileBytes file, Allowance allowance) throws IOException {
    return of(file, archiveOrDex(file, allowance), allowance);
  }

  private static AppFile of(FileBytes file, Optional<Archive> archive, Allowance allowance)
      throws IOException {
    if (archive.isEmpty()) {
      return new AppFile(List.of(), Optional.of(file), Loose.NONE, allowance);
    }
    List<Module> modules = modules(archive.get(), allowance);
    return modules.isEmpty()
        ? Container.ofArchive(archive.get(), allowance)
        : new AppFile(modules, Optional.empty(), Loose.NONE, allowance);
  }

  /** An archive comes first: a file can be both, and Android then installs the archive. */
  private static Optional<Archive> archiveOrDex(FileBytes file, Allowance allowance)
      throws IOException {
    if (file.size() == 0) {
      throw new ProblemException(Problem.NOT_AN_APP, "the file is empty");
    }
    byte[] head = file.head(Magic.BYTES);
    Optional<Archive> archive = Archive.open(file, allowance);
    // A tar archive ends with its last app, and some padding.
    if (archive.map(Archive::hasDataAfter).orElse(true) && Magic.isOtherArchive(head)) {
      throw new ProblemException(
          archive.isPresent() ? Problem.UNREADABLE : Problem.NOT_AN_APP, Magic.OTHER_ARCHIVE);
    }
    if (archive.isPresent() || Magic.isDex(head)) {
      return archive;
    }
    if (Magic.isZip(head)) {
      throw new IOException(
          "the file is cut off: it starts as a ZIP archive, and has no directory at its end");
    }
    throw new ProblemException(
        Problem.NOT_AN_APP,
        "it is neither an APK nor a DEX file; facts need the ending .json or .jsonl, and over REST facts and recordings need the parameter input");
  }

  /**
   * An archive with code and no manifest is one module too, as a JAR for Android's class loaders
   * is.
   */
  private static List<Module> modules(Archive archive, Allowance allowance) throws IOException {
    Module whole = new Module("", archive, Optional.empty(), allowance);
    if (!whole.code().isEmpty() || whole.isApp()) {
      return List.of(whole);
    }
    if (archive.find("base" + Module.BUNDLE_MANIFEST).isEmpty()) {
      return List.of();
    }
    List<String> folders =
        archive.entries().stream()
            .map(Entry::name)
            .filter(name -> name.endsWith(Module.BUNDLE_MANIFEST))
            .map(name -> name.substring(0, name.length() - Module.BUNDLE_MANIFEST.length()))
            .distinct()
            .sorted(Comparator.comparing(folder -> !folder.equals("base")))
            .toList();
    allowance.count(Limit.PARTS, folders.size(), Container.TOO_MANY);
    return folders.stream()
        .map(folder -> new Module("", archive, Optional.of(folder), allowance))
        .toList();
  }

  /** Whether it is an app or code itself, and does not just hold some. */
  boolean isAppOrCode() {
    return !modules.isEmpty() || bareDex.isPresent();
  }

  /** Whether it has a manifest of its own. */
  boolean isApp() {
    return !modules.isEmpty() && modules.get(0).isApp();
  }

  /** The DEX files that Android loads. It throws if one is past its limit. */
  public List<DexFile> dexFiles() throws IOException {
    List<DexFile> files = new ArrayList<>();
    bareDex.ifPresent(
        file -> files.add(new DexFile("the DEX file", file.size(), file::head, allowance)));
    for (Module module : modules) {
      for (Entry entry : module.code()) {
        files.add(
            new DexFile(
                module.path(entry.name()),
                entry.size(),
                bytes -> module.archive().head(entry, bytes),
                allowance));
      }
    }
    long total = 0;
    for (DexFile file : files) {
      allowance.limits().require(Limit.DEX, file.size(), file.name() + " is");
      total += file.size();
    }
    allowance.requireRoomToUnpack(total, "its code");
    return files;
  }

  @Override
  public void close() throws IOException {
    allowance.close();
  }
}
