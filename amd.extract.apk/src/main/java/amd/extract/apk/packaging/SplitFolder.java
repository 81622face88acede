package amd.extract.apk.packaging;

import static java.util.Objects.requireNonNull;

import amd.extract.apk.limit.Allowance;
import amd.extract.apk.limit.Allowances;
import amd.extract.apk.zip.Archive;
import amd.extract.apk.zip.FileBytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A folder whose APK files are one base and its splits, as Android keeps an installed app. */
final class SplitFolder {
  private SplitFolder() {}

  /** The APK files directly in a folder, by name. */
  static List<Path> apks(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> isApk(String.valueOf(file.getFileName())) && Files.isRegularFile(file))
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static boolean isApk(String name) {
    return Magic.endsWith(name, ".apk") && Magic.isNamedAsApp(name);
  }

  /**
   * Those files, if they are a split set. It stops at the first that shows otherwise, so a folder
   * of many apps costs two manifests. One that cannot be read stays in the set, which is then never
   * taken for whole.
   */
  static List<Path> members(Path folder, Allowances allowances) throws IOException {
    List<Path> files = apks(folder);
    Set<String> packages = new HashSet<>();
    int bases = 0;
    int splits = 0;
    for (Path file : files.size() < 2 ? List.<Path>of() : files) {
      try (Allowance allowance = allowances.open()) {
        Module apk =
            new Module(
                "",
                Archive.open(FileBytes.open(file, allowance), allowance)
                    .orElseThrow(IOException::new),
                Optional.empty(),
                allowance);
        packages.add(apk.rootAttribute("package").orElseThrow(IOException::new));
        splits += apk.isSplit() ? 1 : 0;
        bases += apk.isSplit() ? 0 : 1;
      } catch (IOException reportedWhenItIsScanned) {
        continue;
      }
      if (packages.size() > 1 || bases > 1) {
        return List.of();
      }
    }
    return splits > 0 ? files : List.of();
  }
}
