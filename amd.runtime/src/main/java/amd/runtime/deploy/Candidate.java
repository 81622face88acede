package amd.runtime.deploy;

import amd.api.stage.ModelName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Files that are deployed together.
 *
 * @param folder the watched or listed folder that they lie in, if they were found that way
 */
record Candidate(String name, List<Path> files, Optional<Path> folder) {
  /** A bundle, a model file, or all files in a folder. */
  static Candidate at(Path path, Optional<Path> folder) throws IOException {
    Path whole = path.toAbsolutePath().normalize();
    List<Path> files =
        Files.isDirectory(whole)
            ? list(whole).stream().filter(Files::isRegularFile).toList()
            : List.of(whole);
    if (folder.isEmpty()
        && (Files.notExists(whole)
            || files.stream().noneMatch(file -> isBundle(file) || isModel(file)))) {
      throw new IOException(
          path
              + (Files.exists(whole)
                  ? " has no bundle (.jar) and no model (.model)"
                  : ": no such file or folder"));
    }
    return new Candidate(nameOf(whole), files, folder);
  }

  /**
   * Each bundle and each folder in a folder, and its other files as one if any of them is a model.
   */
  static List<Candidate> in(Path folder) throws IOException {
    List<Candidate> candidates = new ArrayList<>();
    List<Path> loose = new ArrayList<>();
    for (Path entry : list(folder)) {
      if (Files.isDirectory(entry) || isBundle(entry)) {
        candidates.add(at(entry, Optional.of(folder)));
      } else if (Files.isRegularFile(entry)) {
        loose.add(entry);
      }
    }
    candidates.add(new Candidate(nameOf(folder), loose, Optional.of(folder)));
    // Or each bundle that needs a library would first be refused.
    candidates.sort(Comparator.comparing(candidate -> !candidate.name().startsWith("amd.lib.")));
    candidates.removeIf(
        candidate -> candidate.files().stream().noneMatch(file -> isBundle(file) || isModel(file)));
    return candidates;
  }

  /** Hidden files are what editors and copying tools leave about. */
  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
          .sorted()
          .toList();
    }
  }

  static boolean isBundle(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".jar");
  }

  static boolean isModel(Path file) {
    return file.toString().endsWith(ModelName.SUFFIX);
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName()).replaceFirst("(?i)\\.(jar|model)$", "");
  }

  /** Changes whenever a file does, and costs no read. */
  List<String> fingerprint() {
    return files.stream()
        .map(file -> file + " " + file.toFile().length() + " " + file.toFile().lastModified())
        .toList();
  }
}
