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
  private final List<Problem> unpackFirst = new ArrayList<>();
  private final AppFile.Loose rest =
      new AppFile.Loose(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());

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
        container.lookAt(archive, entry, name);
      } catch (IOException e) {
        container.note(name, e);
      }
    }
    return container.sort();
  }

  private void lookAt(Archive archive, Entry entry, String name) throws IOException {
    // In an APK these are tricks, and the data is as it seems. Here they are what an archiver does.
    if (entry.encryptionFlag() && entry.size() > 0) {
      throw new ProblemException(Problem.ENCRYPTED, "it is encrypted; unpack the archive first");
    }
    if (!entry.hasKnownMethod()) {
      throw new IOException(
          "it is packed by the method "
              + entry.method()
              + ", and not by deflate; unpack the archive first");
    }
    Content content = Content.of(bytes -> archive.head(entry, bytes));
    if (content.mayBeCode() || Magic.isNamedAsApp(entry.name())) {
      add(name, content.unpacking(archive, entry, allowance));
      return;
    }
    if (content != Content.DATA && unpackFirst.size() < Module.MAX_FAILURES) {
      unpackFirst.add(new Problem(Problem.UNREADABLE, Magic.OTHER_ARCHIVE).in(name));
    }
    if (content == Content.OTHER_ARCHIVE) {
      rest.otherArchives().add(name);
    }
  }

  static AppFile ofFolder(Path folder, Allowance allowance) throws IOException {
    Container container = new Container(allowance);
    for (Path file : SplitFolder.apks(folder)) {
      String name = String.valueOf(file.getFileName());
      try {
        allowance.addFile(Files.size(file));
        container.add(name, () -> FileBytes.open(file, allowance));
      } catch (IOException e) {
        container.note(name, e);
      }
    }
    return container.sort();
  }

  /**
   * Only an APK stays open, since it may be a split. Anything else is unpacked again when it is dug
   * into.
   */
  private void add(String name, Unpacking unpacking) throws IOException {
    int mark = allowance.mark();
    FileBytes file = unpacking.bytes();
    Optional<Module> apk = asApk(name, file);
    if (apk.isPresent()) {
      apks.add(apk.get());
      allowance.limits().require(Limit.PARTS, apks.size(), TOO_MANY);
    } else {
      allowance.releaseTo(mark);
    }
    rest.files().put(name, apk.isPresent() ? () -> file : unpacking);
  }

  private Optional<Module> asApk(String name, FileBytes file) throws IOException {
    try {
      return Archive.open(file, allowance)
          .map(archive -> new Module(name, archive, Optional.empty(), allowance))
          .filter(Module::isApp);
    } catch (IOException reportedAsAPart) {
      Allowance.passOnIfPastALimit(reportedAsAPart);
      return Optional.empty();
    }
  }

  private void note(String name, IOException failure) throws IOException {
    Allowance.passOnIfPastALimit(failure);
    Problem problem = Problem.of(failure);
    if (rest.problems().size() < Module.MAX_FAILURES) {
      rest.problems().add(problem.message().startsWith(name) ? problem : problem.in(name));
    }
  }

  /**
   * The app is the first package that has splits, or else the only APK. Of several bases, such as
   * those for different devices, the first counts, and each of the others is scanned on its own.
   */
  private AppFile sort() throws IOException {
    Optional<String> app =
        apks.stream()
            .filter(Module::isSplit)
            .findFirst()
            .flatMap(split -> split.rootAttribute("package"));
    List<Module> own =
        apks.stream()
            .filter(apk -> app.isPresent() && apk.rootAttribute("package").equals(app))
            .toList();
    Optional<Module> base = own.stream().filter(apk -> !apk.isSplit()).findFirst();
    List<Module> modules =
        own.isEmpty() && apks.size() == 1
            ? apks
            : Stream.concat(base.stream(), own.stream().filter(Module::isSplit)).toList();
    if (!own.isEmpty() && base.isEmpty()) {
      rest.problems()
          .add(
              new Problem(
                  Problem.UNREADABLE,
                  "it has splits of " + app.orElseThrow() + ", and no base APK that can be read"));
    }
    // Beside an app they may well hold another. Without one, this is just an archive of archives.
    rest.problems().addAll(apks.isEmpty() ? List.of() : unpackFirst);
    allowance.count(Limit.PARTS, modules.size(), TOO_MANY);
    modules.forEach(module -> rest.files().remove(module.name()));
    return new AppFile(modules, Optional.empty(), rest, allowance);
  }
}
