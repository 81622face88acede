package amd.extract.apk.packaging;

import amd.api.sample.Problem;
import amd.api.sample.ProblemException;
import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Limit;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.Entry;
import amd.extract.apk.zip.FileBytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the app in an archive or a folder that is no app itself. It goes by manifests, and not by
 * any index or name.
 */
final class Container {
  static final String TOO_MANY = "the number of its parts is";

  private final Allowance allowance;
  private final List<Module> apks = new ArrayList<>();
  private final AppFile.Loose rest = new AppFile.Loose(new LinkedHashMap<>(), new ArrayList<>());

  private Container(Allowance allowance) {
    this.allowance = allowance;
  }

  static AppFile ofArchive(Archive archive, Allowance allowance) throws IOException {
    Container container = new Container(allowance);
    Set<String> taken = new HashSet<>();
    for (Entry entry : archive.entries()) {
      // Tools differ in which of two entries with one name they take, so both are looked at.
      String name =
          taken.add(entry.name())
              ? entry.name()
              : entry.name() + " (at " + entry.headerOffset() + ")";

      try {
        boolean code = Magic.isCode(archive.head(entry, Magic.BYTES));
        if (!code && entry.size() > 0) {
          requireLegible(entry);
        }
        if (code || Magic.isNamedAsApp(entry.name())) {
          container.add(name, archive.unpack(entry));
        }
      } catch (IOException e) {
        container.note(name, e);
      }
    }
    return container.sort();
  }

  /**
   * In an APK these are tricks, and the data is as it seems. Here they are what an archiver does.
   */
  private static void requireLegible(Entry entry) throws IOException {
    if (entry.encryptionFlag()) {
      throw new ProblemException(Problem.ENCRYPTED, "it is encrypted; unpack the archive first");
    }
    if (!entry.hasKnownMethod()) {
      throw new IOException(
          "it is packed by the method "
              + entry.method()
              + ", and not by deflate; unpack the archive first");
    }
  }

  static AppFile ofFolder(Path folder, Allowance allowance) throws IOException {
    Container container = new Container(allowance);
    for (Path file : SplitFolder.apks(folder)) {
      String name = String.valueOf(file.getFileName());
      try {
        FileBytes bytes = FileBytes.open(file, allowance);
        allowance.addFile(bytes.size());
        container.add(name, bytes);
      } catch (IOException e) {
        container.note(name, e);
      }
    }
    return container.sort();
  }

  private void add(String name, FileBytes file) throws IOException {
    // Each is an open file until the scan ends.
    allowance.limits().require(Limit.PARTS, rest.files().size() + 1L, TOO_MANY);
    Optional<Module> apk =
        AppFile.archiveOrDex(file, allowance)
            .map(archive -> new Module(name, archive, Optional.empty(), allowance))
            .filter(module -> module.manifestEntry().isPresent());
    apk.ifPresent(apks::add);
    rest.files().put(name, file);
  }

  /** Past a limit nothing more is read, so that the refusal is quick. */
  private void note(String name, IOException failure) throws IOException {
    Problem problem = Problem.of(failure);
    if (problem.code().equals(Problem.LIMIT)) {
      throw failure;
    }
    if (rest.problems().size() < Module.MAX_FAILURES) {
      rest.problems().add(problem.in(name));
    }
  }

  /**
   * The app is the first package that has splits, or else the only APK. Of several bases, such as
   * those for different devices, the first counts, and each of the others is scanned on its own.
   */
  private AppFile sort() throws IOException {
    Optional<String> app =
        apks.stream()
            .filter(Container::isSplit)
            .findFirst()
            .flatMap(split -> split.rootAttribute("package"));
    List<Module> own =
        apks.stream()
            .filter(apk -> app.isPresent() && apk.rootAttribute("package").equals(app))
            .toList();
    Optional<Module> base = own.stream().filter(apk -> !isSplit(apk)).findFirst();
    List<Module> modules =
        own.isEmpty() && apks.size() == 1
            ? apks
            : Stream.concat(base.stream(), own.stream().filter(Container::isSplit)).toList();
    if (!own.isEmpty() && base.isEmpty()) {
      rest.problems()
          .add(
              new Problem(
                  Problem.UNREADABLE,
                  "it has splits of " + app.orElseThrow() + ", and no base APK that can be read"));
    }
    allowance.count(Limit.PARTS, modules.size(), TOO_MANY);
    modules.forEach(module -> rest.files().remove(module.name()));
    return new AppFile(modules, Optional.empty(), rest, allowance);
  }

  static boolean isSplit(Module apk) {
    return apk.rootAttribute("split").isPresent();
  }
}
