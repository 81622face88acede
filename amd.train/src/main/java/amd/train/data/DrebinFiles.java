package amd.train.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import amd.model.feature.FeatureGroup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * Reads Drebin's feature files: one for each app, named by its SHA-256, with a line {@code
 * KIND::VALUE} for each feature. An app is malware if the list of families names it.
 */
final class DrebinFiles {
  private static final String FAMILIES = "sha256_family.csv";
  private static final Pattern HASH = Pattern.compile("\\b\\p{XDigit}{64}\\b");
  private static final Pattern HEADER = Pattern.compile("(?i)\\bsha-?256\\b");
  private static final Pattern ARCHIVE = Pattern.compile("(?is).*\\.(tar|tar\\.gz|tar\\.xz)");
  private static final int MAX_FILE_BYTES = 64 << 20;
  private static final int PROGRESS_EVERY = 1000;
  private static final Double PRESENT = 1.0;
  private static final Set<FeatureGroup> GROUPS =
      EnumSet.of(
          FeatureGroup.PERMISSION,
          FeatureGroup.ACTION,
          FeatureGroup.CATEGORY,
          FeatureGroup.API,
          FeatureGroup.COLUMN);

  private final Path path;
  private final Consumer<String> progress;
  private final Map<String, String> families = new HashMap<>();

  /** Each distinct line's group and name, so that a name is kept once. */
  private final Map<String, Map.Entry<FeatureGroup, String>> features = new HashMap<>();

  private final SortedMap<String, Row> rows = new TreeMap<>();
  private int others;

  DrebinFiles(Path path, Consumer<String> progress) {
    this.path = path;
    this.progress = progress;
  }

  /** The feature files at a path, or under their usual names in it. */
  static Optional<Path> find(Path path) throws IOException {
    for (Path place :
        List.of(path, path.resolve("feature_vectors"), path.resolve("feature_vectors.tar.xz"))) {
      if (Files.exists(place) && isAt(place)) {
        return Optional.of(place);
      }
    }
    return Optional.empty();
  }

  /** Whether a path is a tar archive, or a folder with files that are named by hashes. */
  private static boolean isAt(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return ARCHIVE.matcher(path.toString()).matches();
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.anyMatch(file -> HASH.matcher(String.valueOf(file.getFileName())).matches());
    }
  }

  Source read() throws IOException {
    readFamilies();
    if (Files.isDirectory(path)) {
      try (Stream<Path> files = Files.list(path)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          try (InputStream in = Files.newInputStream(file)) {
            add(String.valueOf(file.getFileName()), in);
          }
        }
      }
    } else {
      try (TarArchiveInputStream tar = new TarArchiveInputStream(Unpacking.open(path))) {
        for (TarArchiveEntry entry = tar.getNextEntry();
            entry != null;
            entry = tar.getNextEntry()) {
          if (entry.isFile()) {
            add(entry.getName().substring(entry.getName().lastIndexOf('/') + 1), tar);
          }
        }
      }
    }
    List<String> notes = new ArrayList<>();
    if (others > 0) {
      notes.add("left out " + others + " files that are not named by a SHA-256");
    }
    long absent = families.keySet().stream().filter(hash -> !rows.containsKey(hash)).count();
    if (absent > 0) {
      notes.add(absent + " apps in " + FAMILIES + " have no file");
    }
    return new Source(
        path,
        List.copyOf(rows.values()),
        feature -> FeatureGroup.of(feature).filter(GROUPS::contains).isPresent(),
        false,
        notes);
  }

  /**
   * A line counts by its hash, whatever the separator. To pass over a damaged one would make
   * malware benign.
   */
  private void readFamilies() throws IOException {
    Path inside = path.resolve(FAMILIES);
    Path list =
        Files.exists(inside) ? inside : path.toAbsolutePath().normalize().resolveSibling(FAMILIES);
    if (!Files.exists(list)) {
      throw new IOException(
          "feature files need " + FAMILIES + " beside them, which lists the malware");
    }
    List<String> lines =
        new String(Files.readAllBytes(list), UTF_8)
            .lines()
            .map(line -> line.replaceAll("[\",;|\\t\\uFEFF\\u00a0]", " ").strip())
            .toList();
    boolean belowHeader = false;
    for (int i = 0; i < lines.size(); i++) {
      Matcher hash = HASH.matcher(lines.get(i));
      if (hash.find()) {
        families.put(hash.group().toLowerCase(Locale.ROOT), hash.replaceFirst("").strip());
      } else if (HEADER.matcher(lines.get(i)).find()) {
        belowHeader = true;
      } else if (!lines.get(i).isEmpty() && (belowHeader || !families.isEmpty())) {
        throw new IOException(
            "line " + (i + 1) + " of " + FAMILIES + " has no SHA-256; mend it or delete it");
      }
    }
    if (families.isEmpty()) {
      throw new IOException(FAMILIES + " lists no SHA-256, or is not UTF-8");
    }
  }

  private void add(String name, InputStream file) throws IOException {
    if (!HASH.matcher(name).matches()) {
      others += name.equals(FAMILIES) ? 0 : 1;
      return;
    }
    byte[] bytes = file.readNBytes(MAX_FILE_BYTES + 1);
    if (bytes.length > MAX_FILE_BYTES) {
      throw new IOException(
          name + " is larger than a feature file may be, " + (MAX_FILE_BYTES >> 20) + " MB");
    }
    Map<FeatureGroup, Map<String, Double>> values = new EnumMap<>(FeatureGroup.class);
    GROUPS.forEach(group -> values.put(group, new HashMap<>()));
    for (String line :
        new String(bytes, UTF_8)
            .replace("\uFEFF", "")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .toList()) {
      Map.Entry<FeatureGroup, String> feature =
          features.computeIfAbsent(line, DrebinFiles::feature);
      requireNonNull(values.get(feature.getKey())).put(feature.getValue(), PRESENT);
    }
    String hash = name.toLowerCase(Locale.ROOT);
    rows.put(
        hash,
        new Row(
            FeatureTable.toInput(hash, values),
            families.containsKey(hash),
            new Tags("", families.getOrDefault(hash, ""))));
    if (rows.size() % PROGRESS_EVERY == 0) {
      progress.accept("reading " + path.getFileName() + ": " + rows.size() + " apps");
    }
  }

  /** What our extractor gives keeps its name. Addresses, components and the rest are columns. */
  private static Map.Entry<FeatureGroup, String> feature(String line) {
    String[] parts = line.split("::", 2);
    String value = parts[parts.length - 1].strip();
    return switch (parts[0].strip().toLowerCase(Locale.ROOT)) {
      case "permission" -> Map.entry(FeatureGroup.PERMISSION, value);
      case "intent" ->
          Map.entry(
              value.contains(".category.") ? FeatureGroup.CATEGORY : FeatureGroup.ACTION, value);
      case "api_call" -> Map.entry(FeatureGroup.API, value.replace(";->", ".").replace('/', '.'));
      default -> Map.entry(FeatureGroup.COLUMN, line.toLowerCase(Locale.ROOT));
    };
  }
}
